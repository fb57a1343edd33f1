package dev.headrace.datastream.config;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Settings by key. Any thread may use it. */
public final class Configuration extends ExecutionConfig.GlobalJobParameters implements ReadableConfig, Cloneable {
    private static final long serialVersionUID = 1L;
    private static final String SECRET_KEY =
            "(?i).*(password|secret|token|api.?key|access.?key|credential|jaas|auth).*";

    private final ConcurrentSkipListMap<String, String> values = new ConcurrentSkipListMap<>();

    public Configuration() {}

    public Configuration(Configuration other) {
        values.putAll(other.values);
    }

    public static Configuration fromMap(Map<String, String> settings) {
        Configuration configuration = new Configuration();
        settings.forEach(configuration::setString);
        return configuration;
    }

    public <T> Configuration set(ConfigOption<T> option, T value) {
        setString(option.key(), option.type().format(requireNonNull(value, option.key())));
        return this;
    }

    public void setString(String key, String value) {
        values.put(requireNonNull(key, "key"), requireNonNull(value, key));
    }

    public void addAll(Configuration other) {
        values.putAll(other.values);
    }

    /** Adds the other's settings with {@code prefix} in front of each key. */
    public void addAll(Configuration other, String prefix) {
        other.toMap().forEach((key, value) -> values.put(prefix + key, value));
    }

    public String getString(String key, String defaultValue) {
        return values.getOrDefault(key, defaultValue);
    }

    /** The value that is set, or else {@code fallback}, whatever the option's default. */
    public <T> T get(ConfigOption<T> option, T fallback) {
        return getOptional(option).orElse(fallback);
    }

    @Override
    public <T> Optional<T> getOptional(ConfigOption<T> option) {
        for (String key : option.keys()) {
            String text = textOf(key, option);
            if (text != null) {
                try {
                    return Optional.of(option.type().parse(text));
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException(
                            "The setting %s cannot be \"%s\". %s".formatted(key, shown(key, text), e.getMessage()));
                }
            }
        }
        return Optional.empty();
    }

    /** A map may also be given entry by entry, as {@code key.name}. */
    private @Nullable String textOf(String key, ConfigOption<?> option) {
        String text = values.get(key);
        if (text != null || !(option.type() instanceof MapType map)) {
            return text;
        }
        Map<String, String> entries = new LinkedHashMap<>();
        below(key).forEach((entry, value) -> entries.put(entry.substring(key.length() + 1), value));
        return entries.isEmpty() ? null : map.format(entries);
    }

    private Map<String, String> below(String key) {
        return values.subMap(key + '.', key + (char) ('.' + 1));
    }

    public boolean contains(ConfigOption<?> option) {
        return option.keys().stream().anyMatch(key -> textOf(key, option) != null);
    }

    public boolean containsKey(String key) {
        return values.containsKey(key);
    }

    /** Answers whether the option was set. */
    public <T> boolean removeConfig(ConfigOption<T> option) {
        boolean present = contains(option);
        for (String key : option.keys()) {
            values.remove(key);
            if (option.type() instanceof MapType) {
                below(key).clear();
            }
        }
        return present;
    }

    public boolean removeKey(String key) {
        return values.remove(key) != null;
    }

    public Set<String> keySet() {
        return new TreeSet<>(values.keySet());
    }

    @Override
    public Map<String, String> toMap() {
        return new TreeMap<>(values);
    }

    @Override
    public Configuration clone() {
        return new Configuration(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Configuration that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    /** Hides the values of keys that look like secrets. */
    @Override
    public String toString() {
        Map<String, String> visible = toMap();
        visible.replaceAll(Configuration::shown);
        return visible.toString();
    }

    private static String shown(String key, String value) {
        return Pattern.matches(SECRET_KEY, key) ? "******" : value;
    }
}
