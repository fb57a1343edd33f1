package dev.headrace.memory.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Memory settings are unknown, malformed or impossible. The message says which, and what would work. */
public final class MemorySettingsException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final TreeMap<String, String> workingSettings;

    MemorySettingsException(String message) {
        this(message, Map.of());
    }

    MemorySettingsException(String message, Map<String, String> workingSettings) {
        super(message);
        this.workingSettings = new TreeMap<>(workingSettings);
    }

    /** The process's settings with the changes that the message proposes. Empty if a key or a value was unreadable. */
    public Map<String, String> workingSettings() {
        return Collections.unmodifiableMap(workingSettings);
    }
}
