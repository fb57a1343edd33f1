package dev.headrace.files.values;

import dev.headrace.serializers.binding.RecordBinding;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/** The names that a file uses for fields, where they are not the fields' own. */
public record Aliases(Map<String, String> fieldByLooseName) implements Serializable {
    public static final Aliases NONE = new Aliases(Map.of());

    public Aliases with(String field, String name) {
        Map<String, String> more = new HashMap<>(fieldByLooseName);
        more.put(RecordBinding.loose(name), field);
        return new Aliases(Map.copyOf(more));
    }

    /** The name to match against the fields. A field that has an alias no longer answers to its own name. */
    public String resolve(String name) {
        if (fieldByLooseName.isEmpty()) {
            return name;
        }
        String loose = RecordBinding.loose(name);
        String field = fieldByLooseName.get(loose);
        if (field != null) {
            return field;
        }
        boolean displaced =
                fieldByLooseName.values().stream().map(RecordBinding::loose).anyMatch(loose::equals);
        return displaced ? name + " (unused)" : name;
    }
}
