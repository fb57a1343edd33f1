package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.copies.Weighing;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The base of every serializer made here. Each accepts null, writes at least one byte and may be shared by threads. */
public abstract class BuiltinSerializer<T> extends TypeSerializer<T> implements Weighing<T> {
    private static final long serialVersionUID = 1L;

    protected final transient SerializerContext context;
    protected final TypeInformation<T> type;
    private final int maxElements;

    @SuppressWarnings("unchecked")
    protected BuiltinSerializer(SerializerContext context) {
        this.context = context;
        type = (TypeInformation<T>) context.type();
        maxElements = context.config().getMaxElements();
    }

    public final SerializerContext context() {
        return context;
    }

    /** Passes a value on as {@code T}: whether null is a {@code T} is the caller's business, not the serializer's. */
    @SuppressWarnings("NullAway")
    public static <T> T orNull(@Nullable T value) {
        return value;
    }

    @Override
    public int weigh(@Nullable T value) {
        return value == null ? 0 : HEAVY;
    }

    /** What reading gives back of the value. */
    public final T throughBytes(T value) {
        DataOutputSerializer bytes = new DataOutputSerializer(64);
        try {
            serialize(value, bytes);
            return deserialize(new DataInputDeserializer(bytes.getSharedBuffer(), 0, bytes.length()));
        } catch (IOException e) {
            throw new InvalidTypesException(String.valueOf(e.getMessage()), e);
        }
    }

    /** The weight of an array, without what it refers to. One over the limit is heavy, so that serializing refuses it. */
    protected final int weighArray(int length, int width) {
        return length > maxElements ? HEAVY : (int) Math.min(HEAVY, HEADER + (long) length * width);
    }

    /** Writes a container's size so that zero is left for null. */
    protected final void writeSize(int size, DataOutputView target) throws IOException {
        if (size > maxElements) {
            throw new InvalidTypesException(tooMany(size));
        }
        target.writeVarInt(size + 1);
    }

    protected static void writeNull(DataOutputView target) throws IOException {
        target.write(0);
    }

    /** A container's size, checked against the bytes that remain, or -1 for null. */
    protected final int readSize(DataInputView source, int leastElementWidth) throws IOException {
        int size = source.readVarInt() - 1;
        if (size != -1) {
            source.require(size, leastElementWidth);
        }
        if (size > maxElements) {
            throw new MalformedDataException(tooMany(size));
        }
        return size;
    }

    private String tooMany(int size) {
        return "A " + type + " has " + size + " elements, over the limit of " + maxElements
                + "; see SerializerConfig.setMaxElements.";
    }

    protected final MalformedDataException corrupt(String what, long found) {
        return new MalformedDataException("The data is corrupt: " + type + " has no " + what + " " + found + ".");
    }

    /** For what a constructor, a comparator or a {@code hashCode} throws when given what was read. */
    protected final MalformedDataException rejected(RuntimeException cause) {
        return new MalformedDataException("The data is corrupt, or no longer a valid " + type + ": " + cause, cause);
    }

    @Override
    @SuppressWarnings("unchecked")
    public final TypeSerializerSnapshot<T> snapshotConfiguration() {
        return (TypeSerializerSnapshot<T>) context.snapshot();
    }

    @Override
    @SuppressWarnings("unchecked")
    public final TypeSerializer<T> readerFor(TypeSerializerSnapshot<T> stored) {
        return (TypeSerializer<T>) context.readerFor(stored);
    }

    // A generated class has no name to be found by, so Java serialization stores the description instead.
    protected final Object writeReplace() {
        return new Description(type, context.config());
    }

    @Override
    public final String toString() {
        return "the serializer of " + type;
    }

    private record Description(TypeInformation<?> type, SerializerConfig config) implements Serializable {
        private Object readResolve() {
            return config.serializerFor(type);
        }
    }
}
