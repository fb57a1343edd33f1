package dev.headrace.types;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Writes, reads and copies the values of one type.
 *
 * <p>A serializer from {@link TypeInformation#createSerializer()} accepts null, at the top and in every field, and may
 * be shared between threads. One that you write need do neither: it is wrapped in one that does.
 */
public abstract class TypeSerializer<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What {@link #getLength} returns when values differ in length. */
    public static final int VARIABLE_LENGTH = -1;

    protected TypeSerializer() {}

    /** Writes the value. Neither it nor the view is kept. */
    public abstract void serialize(T value, DataOutputView target) throws IOException;

    /** Reads exactly the bytes that {@link #serialize} wrote, into a value that shares nothing with the view. */
    public abstract T deserialize(DataInputView source) throws IOException;

    /** An equal value that no later change to the original can reach. */
    public abstract T copy(T value);

    /** As {@link #deserialize(DataInputView)}; the result may or may not be {@code reuse}. */
    public T deserialize(T reuse, DataInputView source) throws IOException {
        return deserialize(source);
    }

    /** As {@link #copy(Object)}; the result may or may not be {@code reuse}. */
    public T copy(T value, T reuse) {
        return copy(value);
    }

    /** Moves the bytes of one value. */
    public void copy(DataInputView source, DataOutputView target) throws IOException {
        int start = source.take(0);
        skip(source);
        target.write(source.array(), start, source.take(0) - start);
    }

    /** Moves past one value, without making it where that is possible. */
    public void skip(DataInputView source) throws IOException {
        if (getLength() == VARIABLE_LENGTH) {
            deserialize(source);
        } else {
            source.skipBytesToRead(getLength());
        }
    }

    /** A value to pass as {@code reuse}. Null serves, unless a subclass needs more. */
    public @Nullable T createInstance() {
        return null;
    }

    /** Whether no value can ever change, however deeply, so that sharing one is as good as copying it. */
    public boolean isImmutableType() {
        return false;
    }

    /** The number of bytes that every value takes, or {@link #VARIABLE_LENGTH}. */
    public int getLength() {
        return VARIABLE_LENGTH;
    }

    /** A serializer for another thread: this one, unless it keeps state. */
    public TypeSerializer<T> duplicate() {
        return this;
    }

    /**
     * The format of this serializer's bytes, to store once beside them. Take it after writing them, since it covers the
     * subclasses and undeclared types met so far. By default it says only that the same class must read them.
     */
    public TypeSerializerSnapshot<T> snapshotConfiguration() {
        return new SameClassSnapshot<>(this);
    }

    /**
     * A serializer that reads, as this one's values, bytes that were written under {@code stored}. It is this one if
     * the format is unchanged; any other must not be used to write.
     *
     * @throws InvalidTypesException with an account of the differences, if the bytes cannot be migrated
     */
    public TypeSerializer<T> readerFor(TypeSerializerSnapshot<T> stored) {
        TypeSerializerSchemaCompatibility<T> verdict = snapshotConfiguration().resolveSchemaCompatibility(stored);
        if (verdict.isIncompatible()) {
            throw new InvalidTypesException(getClass().getName() + " cannot read the stored data: " + verdict);
        }
        return verdict.isCompatibleAsIs() ? this : stored.restoreSerializer();
    }
}
