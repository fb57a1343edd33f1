package dev.headrace.datastream.state;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Describes a {@link ValueState}. */
public class ValueStateDescriptor<T> extends StateDescriptor<ValueState<T>, T> {
    private static final long serialVersionUID = 1L;

    private final StoredType<T> type;
    // As bytes, since the value need not be Serializable and each reader needs its own.
    private final byte @Nullable [] defaultValue;

    public ValueStateDescriptor(String name, Class<T> type) {
        this(name, TypeInformation.of(type), null);
    }

    public ValueStateDescriptor(String name, TypeInformation<T> type) {
        this(name, type, null);
    }

    public ValueStateDescriptor(String name, TypeSerializer<T> serializer) {
        this(name, serializer, null);
    }

    public ValueStateDescriptor(String name, Class<T> type, @Nullable T defaultValue) {
        this(name, TypeInformation.of(type), defaultValue);
    }

    public ValueStateDescriptor(String name, TypeInformation<T> type, @Nullable T defaultValue) {
        this(name, StoredType.of(type), defaultValue);
    }

    public ValueStateDescriptor(String name, TypeSerializer<T> serializer, @Nullable T defaultValue) {
        this(name, StoredType.of(serializer), defaultValue);
    }

    private ValueStateDescriptor(String name, StoredType<T> type, @Nullable T defaultValue) {
        super(name, type);
        this.type = type;
        this.defaultValue = defaultValue == null ? null : freeze(type, defaultValue);
    }

    private static <T> byte[] freeze(StoredType<T> type, T value) {
        try {
            DataOutputSerializer bytes = new DataOutputSerializer(32);
            type.createSerializer(new ExecutionConfig()).serialize(value, bytes);
            return bytes.getCopyOfBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException("The default value of a state cannot be serialized.", e);
        }
    }

    /** A new copy of what empty state reads as. */
    public final @Nullable T getDefaultValue() {
        try {
            return defaultValue == null
                    ? null
                    : type.createSerializer(new ExecutionConfig()).deserialize(new DataInputDeserializer(defaultValue));
        } catch (IOException e) {
            throw new UncheckedIOException("The default value of " + this + " cannot be read back.", e);
        }
    }
}
