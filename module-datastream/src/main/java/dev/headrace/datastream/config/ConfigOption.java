package dev.headrace.datastream.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A key of a {@link Configuration}, with the type and the default of its value. Made with {@link ConfigOptions}. */
public final class ConfigOption<T> {
    private final List<String> keys;
    private final ValueType<T> type;
    private final @Nullable T defaultValue;
    private final String description;

    ConfigOption(List<String> keys, ValueType<T> type, @Nullable T defaultValue, String description) {
        this.keys = keys;
        this.type = type;
        this.defaultValue = defaultValue;
        this.description = description;
    }

    public String key() {
        return keys.get(0);
    }

    public boolean hasDefaultValue() {
        return defaultValue != null;
    }

    public @Nullable T defaultValue() {
        return defaultValue;
    }

    public String description() {
        return description;
    }

    public ConfigOption<T> withDescription(String text) {
        return new ConfigOption<>(keys, type, defaultValue, text);
    }

    /** Further keys, which are looked up in order when the main one is not set. */
    public ConfigOption<T> withFallbackKeys(String... fallbacks) {
        List<String> all = new ArrayList<>(keys);
        all.addAll(List.of(fallbacks));
        return new ConfigOption<>(all, type, defaultValue, description);
    }

    public ConfigOption<T> withDeprecatedKeys(String... former) {
        return withFallbackKeys(former);
    }

    List<String> keys() {
        return keys;
    }

    ValueType<T> type() {
        return type;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ConfigOption<?> that
                && keys.equals(that.keys)
                && Objects.equals(defaultValue, that.defaultValue);
    }

    @Override
    public int hashCode() {
        return keys.hashCode();
    }

    @Override
    public String toString() {
        return key() + " (default: " + defaultValue + ")";
    }
}
