package dev.headrace.memory.model;

import dev.headrace.memory.MemorySize;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The settings of one process, by their keys without the prefix. */
record MemorySettings(String prefix, Map<String, String> values) {
    static final long MEBIBYTE = 1L << 20;
    // A petabyte, so that no sum overflows.
    static final long LARGEST = 1L << 50;

    /** Picks out the keys with the prefix. A mistyped one is refused, since ignoring it would give other sizes. */
    static MemorySettings of(String prefix, Map<String, String> all, Set<String> known, Set<String> withoutEffect) {
        Map<String, String> values = new TreeMap<>();
        all.forEach((key, value) -> {
            if (key.startsWith(prefix) && !withoutEffect.contains(key.substring(prefix.length()))) {
                values.put(key.substring(prefix.length()), value.strip());
            }
        });
        MemorySettings settings = new MemorySettings(prefix, values);
        for (String key : values.keySet()) {
            if (!known.contains(key)) {
                throw new MemorySettingsException("%s%s is not a memory setting. After %s come: %s."
                        .formatted(prefix, key, prefix, String.join(", ", new TreeSet<>(known))));
            } else if (key.endsWith(".fraction")) {
                settings.fraction(key, 0);
            } else if (key.startsWith("enable-")) {
                settings.flag(key);
            } else {
                settings.size(key, 0);
            }
        }
        return settings;
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    long size(String key, long byDefault) {
        String text = values.get(key);
        long bytes;
        try {
            bytes = text == null ? byDefault : MemorySize.parseBytes(text);
        } catch (IllegalArgumentException e) {
            throw new MemorySettingsException(prefix + key + ": " + e.getMessage());
        }
        if (bytes > LARGEST && !key.endsWith(".max")) {
            throw malformed(key, "a size of at most " + describe(LARGEST));
        }
        return bytes;
    }

    /** Flink reads a fraction as a float, which shows in the last bytes of a size. */
    double fraction(String key, float byDefault) {
        String text = values.get(key);
        float fraction;
        try {
            fraction = text == null ? byDefault : Float.parseFloat(text);
        } catch (NumberFormatException e) {
            fraction = Float.NaN;
        }
        if (!(fraction >= 0 && fraction < 1)) {
            throw malformed(key, "a fraction of at least 0 and less than 1, such as 0.25");
        }
        return fraction;
    }

    boolean flag(String key) {
        String text = values.getOrDefault(key, "false");
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw malformed(key, "true or false");
        }
        return Boolean.parseBoolean(text);
    }

    private MemorySettingsException malformed(String key, String expected) {
        return new MemorySettingsException(
                "%s%s is \"%s\", but must be %s.".formatted(prefix, key, values.get(key), expected));
    }

    MemorySettings with(String key, long bytes) {
        Map<String, String> changed = new TreeMap<>(values);
        changed.put(key, bytes % MEBIBYTE == 0 ? bytes / MEBIBYTE + "m" : bytes + "b");
        return new MemorySettings(prefix, changed);
    }

    MemorySettings without(String key) {
        Map<String, String> changed = new TreeMap<>(values);
        changed.remove(key);
        return new MemorySettings(prefix, changed);
    }

    static String describe(long bytes) {
        if (bytes % MEBIBYTE == 0) {
            return bytes / MEBIBYTE + " mb";
        }
        return bytes < MEBIBYTE ? bytes + " bytes" : String.format(Locale.ROOT, "%.1f mb", (double) bytes / MEBIBYTE);
    }
}
