package dev.headrace.memory;

import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a serializer writes: a window on a byte array, which a subclass moves or widens when it fills.
 *
 * <p>The {@link DataOutput} methods are big-endian, as that interface demands. To write several fields after one
 * capacity check, {@link #claim} their bytes and fill them in {@link #array()}.
 *
 * <p><b>Thread:</b> one at a time.
 */
public abstract class DataOutputView implements DataOutput {
    // A class, not an interface, so that every write is a final method on three fields, whatever lies behind them.
    protected byte[] array = new byte[0];
    protected int position;
    protected int limit;

    private final Utf16 utf16 = new Utf16();

    protected DataOutputView() {}

    /** Sets the three fields so that {@code limit - position >= length}, keeping what has been written. */
    protected abstract void makeRoom(int length) throws IOException;

    /** Reserves {@code length} bytes, which the caller must all set, and returns their offset in {@link #array()}. */
    public final int claim(int length) throws IOException {
        if (length > limit - position || length < 0) {
            makeRoom(checkedLength(length));
        }
        int start = position;
        position = start + length;
        return start;
    }

    /** As {@link #claim(int)} for {@code count} elements of {@code width} bytes, without overflow. */
    public final int claim(int count, int width) throws IOException {
        return claim(checkedLength((long) count * width));
    }

    private static int checkedLength(long length) throws IOException {
        if (length < 0 || length > Integer.MAX_VALUE) {
            throw new IOException("Cannot write " + length + " bytes at once: a value must stay under 2 GiB.");
        }
        return (int) length;
    }

    /** The array that the latest claim lies in. The next write may move to another. */
    public final byte[] array() {
        return array;
    }

    /** Writes the value as unsigned, seven bits to a byte, low bits first. */
    public final void writeVarInt(int value) throws IOException {
        int rest = value;
        while ((rest & ~0x7F) != 0) {
            write(rest | 0x80);
            rest >>>= 7;
        }
        write(rest);
    }

    /** Writes any string exactly, null and unpaired surrogates included, for {@link DataInputView#readString}. */
    @SuppressWarnings("deprecation") // The one call that copies Latin-1 text without an array in between.
    public final void writeString(@Nullable String text) throws IOException {
        if (text == null) {
            write(0);
        } else if (isLatin1(text)) {
            int length = text.length();
            int start = claimLatin1(length);
            text.getBytes(0, length, array, start);
        } else {
            writeUtf16(text);
        }
    }

    /** Writes the header and claims the characters, after one capacity check if the header is one byte. */
    private int claimLatin1(int length) throws IOException {
        if (length < 64) {
            int start = claim(length + 1);
            array[start] = (byte) (2 * length + 1);
            return start + 1;
        }
        writeVarInt(2 * length + 1);
        return claim(length);
    }

    // For a compact string the JIT proves the test false and drops the loop.
    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return false;
            }
        }
        return true;
    }

    private void writeUtf16(String text) throws IOException {
        int length = text.length();
        writeVarInt(2 * length);
        int start = claim(length, Character.BYTES);
        utf16.put(text, array, start);
    }

    public final void writeZeros(int length) throws IOException {
        int start = claim(length);
        Arrays.fill(array, start, start + length, (byte) 0);
    }

    /** Moves {@code length} bytes from {@code source} to this view. */
    public final void write(DataInputView source, int length) throws IOException {
        int start = source.take(length);
        write(source.array(), start, length);
    }

    @Override
    public final void write(int value) throws IOException {
        int start = claim(1);
        array[start] = (byte) value;
    }

    @Override
    public final void write(byte[] bytes) throws IOException {
        write(bytes, 0, bytes.length);
    }

    @Override
    public final void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int start = claim(length);
        System.arraycopy(bytes, offset, array, start, length);
    }

    @Override
    public final void writeBoolean(boolean value) throws IOException {
        write(value ? 1 : 0);
    }

    @Override
    public final void writeByte(int value) throws IOException {
        write(value);
    }

    @Override
    public final void writeShort(int value) throws IOException {
        int start = claim(Short.BYTES);
        LittleEndian.putShort(array, start, Short.reverseBytes((short) value));
    }

    @Override
    public final void writeChar(int value) throws IOException {
        writeShort(value);
    }

    @Override
    public final void writeInt(int value) throws IOException {
        int start = claim(Integer.BYTES);
        LittleEndian.putInt(array, start, Integer.reverseBytes(value));
    }

    @Override
    public final void writeLong(long value) throws IOException {
        int start = claim(Long.BYTES);
        LittleEndian.putLong(array, start, Long.reverseBytes(value));
    }

    @Override
    public final void writeFloat(float value) throws IOException {
        writeInt(Float.floatToRawIntBits(value));
    }

    @Override
    public final void writeDouble(double value) throws IOException {
        writeLong(Double.doubleToRawLongBits(value));
    }

    @Override
    public final void writeBytes(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) {
            write(text.charAt(i));
        }
    }

    @Override
    public final void writeChars(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) {
            writeChar(text.charAt(i));
        }
    }

    /** Modified UTF-8, limited to 65,535 bytes. {@link #writeString} is faster and has no such limit. */
    @Override
    public final void writeUTF(String text) throws IOException {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        new DataOutputStream(encoded).writeUTF(text);
        write(encoded.toByteArray());
    }
}
