package dev.headrace.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A fixed-size run of bytes, on or off the heap. Numbers are little-endian, and every access is bounds-checked.
 *
 * <p><b>Ownership:</b> a segment has one owner at a time, who releases it once. Each loan is a new object over reused
 * bytes, so a stale reference throws instead of touching the next borrower's data. The bytes are not cleared between
 * loans.
 *
 * <p><b>Thread:</b> any, but a release must not overlap another thread's access.
 */
public final class MemorySegment {
    public static final int DEFAULT_SIZE = 32 * 1024;

    /** Where the bytes of a released segment go. */
    interface Lender {
        void takeBack(MemorySegment segment, ByteBuffer bytes);
    }

    private final @Nullable Lender lender;
    private final int size;
    private final boolean offHeap;
    // Only absolute methods touch it, so its position and limit never change.
    private @Nullable ByteBuffer bytes;
    // The same bytes, if they are on the heap: one load nearer.
    private byte @Nullable [] array;

    @SuppressWarnings("ByteBufferBackingArray") // Every buffer here covers a whole array.
    MemorySegment(@Nullable Lender lender, ByteBuffer bytes) {
        this.lender = lender;
        this.size = bytes.capacity();
        this.offHeap = bytes.isDirect();
        this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
        this.array = offHeap ? null : bytes.array();
    }

    /** A segment that shares the array and counts against no budget. */
    public static MemorySegment wrap(byte[] array) {
        return new MemorySegment(null, ByteBuffer.wrap(array));
    }

    /** A zeroed segment on the heap that counts against no budget. */
    public static MemorySegment allocate(int size) {
        return wrap(new byte[size]);
    }

    /** A zeroed segment off the heap that counts against no budget. */
    public static MemorySegment allocateOffHeap(int size) {
        return new MemorySegment(null, ByteBuffer.allocateDirect(size));
    }

    public int size() {
        return size;
    }

    public boolean isOffHeap() {
        return offHeap;
    }

    public boolean isReleased() {
        return bytes == null;
    }

    private ByteBuffer live() {
        ByteBuffer live = bytes;
        if (live == null) {
            throw released();
        }
        return live;
    }

    private static IllegalStateException released() {
        return new IllegalStateException("This memory segment has been released; request a new one from its pool.");
    }

    /** The backing array of a heap segment, not a copy. The caller must drop it before the segment is released. */
    public byte[] getArray() {
        byte[] heap = array;
        if (heap == null) {
            throw offHeap
                    ? new IllegalStateException("An off-heap segment has no array; use its get and put methods.")
                    : released();
        }
        return heap;
    }

    /** A buffer that shares the given bytes, for channel I/O. The caller must drop it before the segment is released. */
    public ByteBuffer slice(int index, int length) {
        return live().slice(index, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    public byte get(int index) {
        byte[] heap = array;
        return heap != null ? heap[index] : live().get(index);
    }

    public void get(int index, byte[] target, int offset, int length) {
        live().get(index, target, offset, length);
    }

    public void put(int index, byte value) {
        live().put(index, value);
    }

    public void put(int index, byte[] source, int offset, int length) {
        live().put(index, source, offset, length);
    }

    public boolean getBoolean(int index) {
        return get(index) != 0;
    }

    public void putBoolean(int index, boolean value) {
        put(index, (byte) (value ? 1 : 0));
    }

    public short getShort(int index) {
        return live().getShort(index);
    }

    public void putShort(int index, short value) {
        live().putShort(index, value);
    }

    public char getChar(int index) {
        return live().getChar(index);
    }

    public void putChar(int index, char value) {
        live().putChar(index, value);
    }

    public int getInt(int index) {
        return live().getInt(index);
    }

    public void putInt(int index, int value) {
        live().putInt(index, value);
    }

    public long getLong(int index) {
        return live().getLong(index);
    }

    public void putLong(int index, long value) {
        live().putLong(index, value);
    }

    public float getFloat(int index) {
        return live().getFloat(index);
    }

    public void putFloat(int index, float value) {
        live().putFloat(index, value);
    }

    public double getDouble(int index) {
        return live().getDouble(index);
    }

    public void putDouble(int index, double value) {
        live().putDouble(index, value);
    }

    /** Copies as if through a buffer, so the two ranges may overlap. */
    public void copyTo(int index, MemorySegment target, int targetIndex, int length) {
        target.live().put(targetIndex, live(), index, length);
    }

    /** Compares two ranges as unsigned bytes, first byte first. */
    public int compare(int index, MemorySegment other, int otherIndex, int length) {
        int first = slice(index, length).mismatch(other.slice(otherIndex, length));
        return first < 0 ? 0 : Byte.compareUnsigned(get(index + first), other.get(otherIndex + first));
    }

    public boolean equalTo(int index, MemorySegment other, int otherIndex, int length) {
        return compare(index, other, otherIndex, length) == 0;
    }

    /** Exchanges two ranges, which must not overlap. */
    public void swap(int index, MemorySegment other, int otherIndex, int length) {
        ByteBuffer left = slice(index, length);
        ByteBuffer right = other.slice(otherIndex, length);
        if (other == this && Math.abs(index - otherIndex) < length) {
            throw new IllegalArgumentException(
                    "Cannot swap %d bytes at %d and %d: the ranges overlap.".formatted(length, index, otherIndex));
        }
        int done = 0;
        for (; done <= length - Long.BYTES; done += Long.BYTES) {
            long kept = left.getLong(done);
            left.putLong(done, right.getLong(done));
            right.putLong(done, kept);
        }
        for (; done < length; done++) {
            byte kept = left.get(done);
            left.put(done, right.get(done));
            right.put(done, kept);
        }
    }

    /** Returns the bytes to their lender. Any later use of this object, a second release included, throws. */
    public void release() {
        if (!releaseIfHeld()) {
            throw released();
        }
    }

    boolean releaseIfHeld() {
        ByteBuffer held;
        synchronized (this) {
            held = bytes;
            bytes = null;
            array = null;
        }
        if (held != null && lender != null) {
            lender.takeBack(this, held);
        }
        return held != null;
    }
}
