package dev.headrace.memory;

import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a serializer reads: a window on a byte array that holds at least one whole value. Reading past its end throws
 * {@link MalformedDataException}.
 *
 * <p>The {@link DataInput} methods are big-endian, as that interface demands. To read several fields after one bounds
 * check, {@link #take} their bytes and find them in {@link #array()}.
 *
 * <p><b>Thread:</b> one at a time.
 */
public abstract class DataInputView implements DataInput {
    private static final byte[] NOTHING = new byte[0];

    protected byte[] array = NOTHING;
    protected int position;
    protected int limit;

    private final RecentStrings recentStrings;
    private final Utf16 utf16;

    protected DataInputView() {
        recentStrings = new RecentStrings();
        utf16 = new Utf16();
    }

    /** A view that is only used on the same thread as {@code sibling}, with which it shares its memory of strings. */
    protected DataInputView(DataInputView sibling) {
        recentStrings = sibling.recentStrings;
        utf16 = sibling.utf16;
    }

    /** The number of bytes left to read. */
    public final int available() {
        return limit - position;
    }

    /** Consumes {@code length} bytes and returns their offset in {@link #array()}. */
    public final int take(int length) throws MalformedDataException {
        int start = position;
        if (length > limit - start || length < 0) {
            throw truncated(Integer.toUnsignedLong(length));
        }
        position = start + length;
        return start;
    }

    /** As {@link #take(int)} for {@code count} elements of {@code width} bytes, without overflow. */
    public final int take(int count, int width) throws MalformedDataException {
        require(count, width);
        return take(count * width);
    }

    /** Checks a count that was read from the bytes against what remains, before anything is allocated for it. */
    public final void require(int count, int leastWidth) throws MalformedDataException {
        long length = Integer.toUnsignedLong(count) * leastWidth;
        if (length > available()) {
            throw truncated(length);
        }
    }

    private MalformedDataException truncated(long length) {
        return new MalformedDataException(
                "The data is truncated or corrupt: a value needs %d more bytes, but %d remain."
                        .formatted(length, available()));
    }

    /** The array being read, not a copy. It may be reused once the current value has been read. */
    public final byte[] array() {
        return array;
    }

    /** The next byte, which stays unread. */
    public final byte peek() throws MalformedDataException {
        if (position >= limit) {
            throw truncated(1);
        }
        return array[position];
    }

    /** Reads what {@link DataOutputView#writeVarInt} wrote. */
    public final int readVarInt() throws MalformedDataException {
        int first = readByte();
        return first >= 0 ? first : readLongerVarInt(first & 0x7F);
    }

    private int readLongerVarInt(int lowBits) throws MalformedDataException {
        int value = lowBits;
        for (int shift = 7; shift < Integer.SIZE; shift += 7) {
            int next = readByte();
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new MalformedDataException("The data is corrupt: a variable-length integer runs past five bytes.");
    }

    /** Reads what {@link DataOutputView#writeString} wrote. A short string that repeats may be the same object. */
    public final @Nullable String readString() throws MalformedDataException {
        int header = readVarInt();
        int length = header >>> 1;
        if ((header & 1) == 0) {
            return header == 0 ? null : readUtf16(length);
        }
        int start = take(length);
        if (length <= RecentStrings.LONGEST
                && start <= array.length - RecentStrings.READ_AHEAD
                && recentStrings.isActive()) {
            return recentStrings.get(array, start, length);
        }
        return latin1(array, start, length);
    }

    @SuppressWarnings("deprecation") // The one constructor that copies Latin-1 text without a charset look-up.
    static String latin1(byte[] bytes, int start, int length) {
        return new String(bytes, 0, start, length);
    }

    private String readUtf16(int length) throws MalformedDataException {
        int start = take(length, Character.BYTES);
        return utf16.get(array, start, length);
    }

    /** Moves past what {@link DataOutputView#writeString} wrote. */
    public final void skipString() throws MalformedDataException {
        int header = readVarInt();
        take(header >>> 1, (header & 1) == 0 ? Character.BYTES : 1);
    }

    /** Consumes {@code length} bytes and returns a view on them alone, for use on this view's thread. */
    public final DataInputView slice(int length) throws MalformedDataException {
        DataInputView slice = new DataInputView(this) {};
        slice.array = array;
        slice.position = take(length);
        slice.limit = position;
        return slice;
    }

    /** Goes back to an offset that {@link #take} returned within the current value. */
    public final void rewindTo(int offset) {
        position = Objects.checkIndex(offset, position + 1);
    }

    /** Skips exactly {@code length} bytes. */
    public final void skipBytesToRead(int length) throws MalformedDataException {
        take(length);
    }

    @Override
    public final int skipBytes(int length) {
        int skipped = Math.max(0, Math.min(length, available()));
        position += skipped;
        return skipped;
    }

    @Override
    public final void readFully(byte[] target) throws MalformedDataException {
        readFully(target, 0, target.length);
    }

    @Override
    public final void readFully(byte[] target, int offset, int length) throws MalformedDataException {
        System.arraycopy(array, take(length), target, offset, length);
    }

    @Override
    public final boolean readBoolean() throws MalformedDataException {
        return readByte() != 0;
    }

    @Override
    public final byte readByte() throws MalformedDataException {
        return array[take(1)];
    }

    @Override
    public final int readUnsignedByte() throws MalformedDataException {
        return readByte() & 0xFF;
    }

    @Override
    public final short readShort() throws MalformedDataException {
        return Short.reverseBytes(LittleEndian.getShort(array, take(Short.BYTES)));
    }

    @Override
    public final int readUnsignedShort() throws MalformedDataException {
        return readChar();
    }

    @Override
    public final char readChar() throws MalformedDataException {
        return (char) readShort();
    }

    @Override
    public final int readInt() throws MalformedDataException {
        return Integer.reverseBytes(LittleEndian.getInt(array, take(Integer.BYTES)));
    }

    @Override
    public final long readLong() throws MalformedDataException {
        return Long.reverseBytes(LittleEndian.getLong(array, take(Long.BYTES)));
    }

    @Override
    public final float readFloat() throws MalformedDataException {
        return Float.intBitsToFloat(readInt());
    }

    @Override
    public final double readDouble() throws MalformedDataException {
        return Double.longBitsToDouble(readLong());
    }

    @Override
    public final @Nullable String readLine() throws MalformedDataException {
        if (available() == 0) {
            return null;
        }
        StringBuilder line = new StringBuilder();
        while (available() > 0) {
            int next = readUnsignedByte();
            if (next == '\r' && available() > 0 && array[position] == '\n') {
                position++;
            }
            if (next == '\r' || next == '\n') {
                break;
            }
            line.append((char) next);
        }
        return line.toString();
    }

    @Override
    public final String readUTF() throws IOException {
        return DataInputStream.readUTF(this);
    }
}
