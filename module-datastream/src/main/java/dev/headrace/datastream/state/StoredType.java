package dev.headrace.datastream.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The type of something kept in state, as the user gave it: by a description or by a serializer. */
public final class StoredType<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final @Nullable TypeInformation<T> type;
    private final @Nullable TypeSerializer<T> serializer;

    private StoredType(@Nullable TypeInformation<T> type, @Nullable TypeSerializer<T> serializer) {
        this.type = type;
        this.serializer = serializer;
    }

    public static <T> StoredType<T> of(TypeInformation<T> type) {
        return new StoredType<>(requireNonNull(type, "type"), null);
    }

    public static <T> StoredType<T> of(TypeSerializer<T> serializer) {
        return new StoredType<>(null, requireNonNull(serializer, "serializer"));
    }

    /** Null if only a serializer was given. */
    public @Nullable TypeInformation<T> getTypeInformation() {
        return type;
    }

    /** A serializer for one thread's use. */
    public TypeSerializer<T> createSerializer(ExecutionConfig config) {
        return type == null ? requireNonNull(serializer).duplicate() : config.serializerFor(type);
    }

    /** Whether both are described, and as different classes. */
    public boolean conflictsWith(StoredType<?> other) {
        return type != null && other.type != null && type.getTypeClass() != other.type.getTypeClass();
    }

    @Override
    public String toString() {
        return type == null ? requireNonNull(serializer).getClass().getName() : type.toString();
    }
}
