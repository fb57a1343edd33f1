package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The base of every serializer made here. Each accepts null, writes at least one byte and keeps no state. */
public abstract class BuiltinSerializer<T> extends TypeSerializer<T> {
    private static final long serialVersionUID = 1L;

    protected final TypeInformation<T> type;

    protected BuiltinSerializer(TypeInformation<T> type) {
        this.type = type;
    }

    /** Passes a value on as {@code T}: whether null is a {@code T} is the caller's business, not the serializer's. */
    @SuppressWarnings("NullAway")
    protected final T orNull(@Nullable T value) {
        return value;
    }

    /** Writes a container's size so that zero is left for null. */
    protected static void writeSize(int size, DataOutputView target) throws IOException {
        target.writeVarInt(size + 1);
    }

    protected static void writeNull(DataOutputView target) throws IOException {
        target.write(0);
    }

    /** A container's size, checked against the bytes that remain, or -1 for null. */
    protected static int readSize(DataInputView source, int leastElementWidth) throws IOException {
        int size = source.readVarInt() - 1;
        if (size != -1) {
            source.require(size, leastElementWidth);
        }
        return size;
    }

    // A generated class has no name to be found by, so Java serialization stores the description instead.
    protected final Object writeReplace() {
        return new Description(type);
    }

    @Override
    public final String toString() {
        return "the serializer of " + type;
    }

    private record Description(TypeInformation<?> type) implements Serializable {
        private Object readResolve() {
            return type.createSerializer();
        }
    }
}
