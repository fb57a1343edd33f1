package dev.headrace.formats.values;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the user has said about reading, in any format.
 *
 * @param renamed the names that the input uses for some of the outermost fields
 * @param allowsMissing whether any field that can be null may be left out
 */
public record ReadRules(Spelling spelling, Map<String, List<String>> renamed, boolean allowsMissing)
        implements Serializable {
    public static final ReadRules DEFAULT = new ReadRules(Spelling.DEFAULT, Map.of(), false);

    public ReadRules with(Spelling other) {
        return new ReadRules(other, renamed, allowsMissing);
    }

    public ReadRules withName(String field, String name) {
        List<String> names = new ArrayList<>(renamed.getOrDefault(field, List.of()));
        names.add(name);
        Map<String, List<String>> more = new HashMap<>(renamed);
        more.put(field, List.copyOf(names));
        return new ReadRules(spelling, Map.copyOf(more), allowsMissing);
    }

    public ReadRules withMissingAllowed() {
        return new ReadRules(spelling, renamed, true);
    }
}
