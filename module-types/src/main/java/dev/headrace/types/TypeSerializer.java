package dev.headrace.types;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.io.Serializable;

/**
 * Writes, reads and copies the values of one type.
 *
 * <p>A serializer from {@link TypeInformation#createSerializer()} accepts null, at the top and in every field, and may
 * be shared between threads.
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
}
