package dev.headrace.memory;

import org.jspecify.annotations.Nullable;

/**
 * A fixed-size run of bytes on loan from a {@link MemorySegmentPool}. Numbers are little-endian.
 *
 * <p><b>Ownership:</b> a segment has one owner at a time, who releases it once. Each loan is a new object over reused
 * bytes, so a stale reference throws instead of touching the next borrower's data. The bytes are not cleared between
 * loans.
 */
public final class MemorySegment {
    public static final int DEFAULT_SIZE = 32 * 1024;

    private final MemorySegmentPool pool;
    private final int size;
    private byte @Nullable [] bytes;

    MemorySegment(MemorySegmentPool pool, byte[] bytes) {
        this.pool = pool;
        this.size = bytes.length;
        this.bytes = bytes;
    }

    public int size() {
        return size;
    }

    /** The backing array, not a copy. The caller must drop it before the segment is released. */
    public byte[] getArray() {
        byte[] live = bytes;
        if (live == null) {
            throw new IllegalStateException("This memory segment has been released; request a new one from its pool.");
        }
        return live;
    }

    public byte get(int index) {
        return getArray()[index];
    }

    public void get(int index, byte[] target, int offset, int length) {
        System.arraycopy(getArray(), index, target, offset, length);
    }

    public void put(int index, byte value) {
        getArray()[index] = value;
    }

    public void put(int index, byte[] source, int offset, int length) {
        System.arraycopy(source, offset, getArray(), index, length);
    }

    public int getInt(int index) {
        return LittleEndian.getInt(getArray(), index);
    }

    public void putInt(int index, int value) {
        LittleEndian.putInt(getArray(), index, value);
    }

    public long getLong(int index) {
        return LittleEndian.getLong(getArray(), index);
    }

    public void putLong(int index, long value) {
        LittleEndian.putLong(getArray(), index, value);
    }

    /** Returns the bytes to the pool. Any later use of this object, a second release included, throws. */
    public synchronized void release() {
        byte[] live = getArray();
        bytes = null;
        pool.takeBack(live);
    }
}
