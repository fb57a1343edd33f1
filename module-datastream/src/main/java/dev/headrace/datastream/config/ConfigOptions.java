package dev.headrace.datastream.config;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.MemorySize;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Declares options, as in {@code ConfigOptions.key("retries").intType().defaultValue(3)}. */
public final class ConfigOptions {
    private ConfigOptions() {}

    public static OptionBuilder key(String key) {
        return new OptionBuilder(requireNonNull(key, "key"));
    }

    /** An option that has no type yet. */
    public static final class OptionBuilder {
        private final String key;

        private OptionBuilder(String key) {
            this.key = key;
        }

        public TypedConfigOptionBuilder<Boolean> booleanType() {
            return typed(new ScalarType<>(Boolean.class));
        }

        public TypedConfigOptionBuilder<Integer> intType() {
            return typed(new ScalarType<>(Integer.class));
        }

        public TypedConfigOptionBuilder<Long> longType() {
            return typed(new ScalarType<>(Long.class));
        }

        public TypedConfigOptionBuilder<Float> floatType() {
            return typed(new ScalarType<>(Float.class));
        }

        public TypedConfigOptionBuilder<Double> doubleType() {
            return typed(new ScalarType<>(Double.class));
        }

        public TypedConfigOptionBuilder<String> stringType() {
            return typed(new ScalarType<>(String.class));
        }

        /** Written as {@code 30 s} or {@code PT30S}; a bare number is milliseconds. */
        public TypedConfigOptionBuilder<Duration> durationType() {
            return typed(new ScalarType<>(Duration.class));
        }

        public TypedConfigOptionBuilder<MemorySize> memoryType() {
            return typed(new ScalarType<>(MemorySize.class));
        }

        public <T extends Enum<T>> TypedConfigOptionBuilder<T> enumType(Class<T> type) {
            return typed(new ScalarType<>(type));
        }

        /** Written as {@code a:1,b:2} or <code>{a: 1, b: 2}</code>. */
        public TypedConfigOptionBuilder<Map<String, String>> mapType() {
            return typed(new MapType());
        }

        private <T> TypedConfigOptionBuilder<T> typed(ValueType<T> type) {
            return new TypedConfigOptionBuilder<>(key, type);
        }
    }

    /** An option that lacks only its default. */
    public static final class TypedConfigOptionBuilder<T> {
        private final String key;
        private final ValueType<T> type;

        private TypedConfigOptionBuilder(String key, ValueType<T> type) {
            this.key = key;
            this.type = type;
        }

        /** Written as {@code a;b} or {@code [a, b]}. */
        public ListConfigOptionBuilder<T> asList() {
            return new ListConfigOptionBuilder<>(new TypedConfigOptionBuilder<>(key, new ListType<>(type)));
        }

        public ConfigOption<T> defaultValue(T value) {
            return new ConfigOption<>(List.of(key), type, value, "");
        }

        public ConfigOption<T> noDefaultValue() {
            return new ConfigOption<>(List.of(key), type, null, "");
        }
    }

    /** A list option that lacks only its default. */
    public static final class ListConfigOptionBuilder<E> {
        private final TypedConfigOptionBuilder<List<E>> list;

        private ListConfigOptionBuilder(TypedConfigOptionBuilder<List<E>> list) {
            this.list = list;
        }

        @SafeVarargs
        @SuppressWarnings("varargs")
        public final ConfigOption<List<E>> defaultValues(E... values) {
            return list.defaultValue(List.of(values));
        }

        public ConfigOption<List<E>> noDefaultValue() {
            return list.noDefaultValue();
        }
    }
}
