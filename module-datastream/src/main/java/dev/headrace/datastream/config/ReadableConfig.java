package dev.headrace.datastream.config;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Settings that can be looked up. A value that does not fit its option is an {@link IllegalArgumentException}. */
public interface ReadableConfig {
    /** The value that is set, or else the option's default, which may be null. */
    default <T> @Nullable T get(ConfigOption<T> option) {
        return getOptional(option).orElse(option.defaultValue());
    }

    /** The value that is set, if any. */
    <T> Optional<T> getOptional(ConfigOption<T> option);

    Map<String, String> toMap();
}
