package dev.headrace.datastream.config;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Names with their values. */
record MapType() implements ValueType<Map<String, String>> {
    @Override
    public Map<String, String> parse(String text) {
        String map = text.strip();
        boolean braced = map.startsWith("{") && map.endsWith("}");
        Map<String, String> entries = new LinkedHashMap<>();
        for (String item : Items.split(braced ? map.substring(1, map.length() - 1) : map, ',')) {
            // An entry may be quoted as a whole.
            String entry = Items.find(item, 0, ':') < item.length() ? item : Items.unquote(item);
            int colon = Items.find(entry, 0, ':');
            if (colon == entry.length()) {
                throw new IllegalArgumentException("Each entry must be written as name:value.");
            }
            entries.put(Items.unquote(entry.substring(0, colon)), Items.unquote(entry.substring(colon + 1)));
        }
        return entries;
    }

    @Override
    public String format(Map<String, String> entries) {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        entries.forEach((name, value) -> text.add(Items.quote(name) + ": " + Items.quote(value)));
        return text.toString();
    }
}
