package dev.headrace.memory;

import java.util.Objects;

/** A {@link DataInputView} on a byte array, which it reads in place. */
public final class DataInputDeserializer extends DataInputView {
    /** A view with nothing to read until {@link #setBuffer} is called. */
    public DataInputDeserializer() {}

    public DataInputDeserializer(byte[] bytes) {
        setBuffer(bytes);
    }

    public DataInputDeserializer(byte[] bytes, int offset, int length) {
        setBuffer(bytes, offset, length);
    }

    public void setBuffer(byte[] bytes) {
        setBuffer(bytes, 0, bytes.length);
    }

    public void setBuffer(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        array = bytes;
        position = offset;
        limit = offset + length;
    }

    /** The offset in the array of the next byte to read. */
    public int getPosition() {
        return position;
    }
}
