package dev.headrace.datastream.config;

import dev.headrace.memory.MemorySize;
import java.time.Duration;
import java.util.List;

/** Text, numbers, booleans, enums, durations and sizes. */
record ScalarType<T>(Class<T> type) implements ValueType<T> {
    @Override
    public T parse(String text) {
        try {
            return type.cast(type == String.class ? text : parseStripped(text.strip()));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("It must be a number that fits a " + type.getName() + ".", e);
        }
    }

    private Object parseStripped(String text) {
        if (type == Integer.class) {
            return Integer.valueOf(text);
        } else if (type == Byte.class) {
            return Byte.valueOf(text);
        } else if (type == Short.class) {
            return Short.valueOf(text);
        } else if (type == Long.class) {
            return Long.valueOf(text);
        } else if (type == Float.class) {
            return Float.valueOf(text);
        } else if (type == Double.class) {
            return Double.valueOf(text);
        } else if (type == Duration.class) {
            return Durations.parse(text);
        } else if (type == MemorySize.class) {
            return MemorySize.parse(text);
        }
        List<?> choices = type == Boolean.class ? List.of(true, false) : List.of(type.getEnumConstants());
        for (Object choice : choices) {
            if (choice.toString().equalsIgnoreCase(text)) {
                return choice;
            }
        }
        throw new IllegalArgumentException("It must be one of " + choices + ".");
    }

    @Override
    public String format(T value) {
        return value instanceof Duration duration ? Durations.format(duration) : value.toString();
    }
}
