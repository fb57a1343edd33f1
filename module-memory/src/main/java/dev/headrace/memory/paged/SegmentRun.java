package dev.headrace.memory.paged;

import dev.headrace.memory.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Segments of one size, addressed as one run of bytes. A value may lie across any boundary. Numbers are little-endian,
 * and an access that is out of bounds throws before it changes anything.
 *
 * <p><b>Ownership:</b> the run shares the segments and never releases them. <b>Thread:</b> one writer, or any readers.
 */
public final class SegmentRun {
    private final int segmentSize;
    private final int shift;
    private MemorySegment[] segments = new MemorySegment[4];
    private int count;

    /** An empty run for segments of this size, which is a power of two. */
    public SegmentRun(int segmentSize) {
        if (segmentSize < 1 || Integer.bitCount(segmentSize) != 1) {
            throw new IllegalArgumentException("A run's segment size must be a power of two, not " + segmentSize + ".");
        }
        this.segmentSize = segmentSize;
        shift = Integer.numberOfTrailingZeros(segmentSize);
    }

    public static SegmentRun of(List<MemorySegment> segments) {
        SegmentRun run = new SegmentRun(segments.isEmpty() ? 1 : segments.get(0).size());
        segments.forEach(run::add);
        return run;
    }

    public void add(MemorySegment segment) {
        if (segment.size() != segmentSize) {
            throw new IllegalArgumentException("A segment of %d bytes does not fit a run of %d-byte segments."
                    .formatted(segment.size(), segmentSize));
        }
        if (count == segments.length) {
            segments = Arrays.copyOf(segments, 2 * count);
        }
        segments[count++] = segment;
    }

    public long size() {
        return (long) count << shift;
    }

    /** The segment that holds the byte at {@code offset}. */
    MemorySegment segmentAt(long offset) {
        return segments[(int) (Objects.checkIndex(offset, size()) >>> shift)];
    }

    /** Where in its segment the byte at {@code offset} lies. */
    int indexOf(long offset) {
        return (int) offset & (segmentSize - 1);
    }

    /** The number of bytes from {@code offset} to the end of its segment. */
    int restAt(long offset) {
        return segmentSize - indexOf(offset);
    }

    public byte get(long offset) {
        return segmentAt(offset).get(indexOf(offset));
    }

    public void put(long offset, byte value) {
        segmentAt(offset).put(indexOf(offset), value);
    }

    public boolean getBoolean(long offset) {
        return get(offset) != 0;
    }

    public void putBoolean(long offset, boolean value) {
        put(offset, (byte) (value ? 1 : 0));
    }

    public short getShort(long offset) {
        return (short) getBytewise(offset, Short.BYTES);
    }

    public void putShort(long offset, short value) {
        putBytewise(offset, Short.BYTES, value);
    }

    public char getChar(long offset) {
        return (char) getShort(offset);
    }

    public void putChar(long offset, char value) {
        putShort(offset, (short) value);
    }

    public int getInt(long offset) {
        return restAt(offset) >= Integer.BYTES
                ? segmentAt(offset).getInt(indexOf(offset))
                : (int) getBytewise(offset, Integer.BYTES);
    }

    public void putInt(long offset, int value) {
        if (restAt(offset) >= Integer.BYTES) {
            segmentAt(offset).putInt(indexOf(offset), value);
        } else {
            putBytewise(offset, Integer.BYTES, value);
        }
    }

    public long getLong(long offset) {
        return restAt(offset) >= Long.BYTES
                ? segmentAt(offset).getLong(indexOf(offset))
                : getBytewise(offset, Long.BYTES);
    }

    public void putLong(long offset, long value) {
        if (restAt(offset) >= Long.BYTES) {
            segmentAt(offset).putLong(indexOf(offset), value);
        } else {
            putBytewise(offset, Long.BYTES, value);
        }
    }

    public float getFloat(long offset) {
        return Float.intBitsToFloat(getInt(offset));
    }

    public void putFloat(long offset, float value) {
        putInt(offset, Float.floatToRawIntBits(value));
    }

    public double getDouble(long offset) {
        return Double.longBitsToDouble(getLong(offset));
    }

    public void putDouble(long offset, double value) {
        putLong(offset, Double.doubleToRawLongBits(value));
    }

    private long getBytewise(long offset, int width) {
        long value = 0;
        for (int i = 0; i < width; i++) {
            value |= (get(offset + i) & 0xFFL) << (Byte.SIZE * i);
        }
        return value;
    }

    private void putBytewise(long offset, int width, long value) {
        checkRange(offset, width);
        for (int i = 0; i < width; i++) {
            put(offset + i, (byte) (value >>> (Byte.SIZE * i)));
        }
    }

    /** Bit number {@code bit} of the bit set that starts at {@code offset}, low bits first. */
    public boolean getBit(long offset, long bit) {
        return (get(byteOfBit(offset, bit)) & maskOf(bit)) != 0;
    }

    public void putBit(long offset, long bit, boolean value) {
        long at = byteOfBit(offset, bit);
        put(at, (byte) (value ? get(at) | maskOf(bit) : get(at) & ~maskOf(bit)));
    }

    private static long byteOfBit(long offset, long bit) {
        return offset + (Objects.checkIndex(bit, Long.MAX_VALUE) >>> 3);
    }

    private static int maskOf(long bit) {
        return 1 << (int) (bit & 7);
    }

    public void get(long offset, byte[] target, int targetOffset, int length) {
        checkRange(offset, length);
        Objects.checkFromIndexSize(targetOffset, length, target.length);
        for (int done = 0; done < length; ) {
            long at = offset + done;
            int part = Math.min(length - done, restAt(at));
            segmentAt(at).get(indexOf(at), target, targetOffset + done, part);
            done += part;
        }
    }

    public void put(long offset, byte[] source, int sourceOffset, int length) {
        checkRange(offset, length);
        Objects.checkFromIndexSize(sourceOffset, length, source.length);
        for (int done = 0; done < length; ) {
            long at = offset + done;
            int part = Math.min(length - done, restAt(at));
            segmentAt(at).put(indexOf(at), source, sourceOffset + done, part);
            done += part;
        }
    }

    /** Within one run, the two ranges may overlap. */
    public void copyTo(long offset, SegmentRun target, long targetOffset, long length) {
        checkRange(offset, length);
        target.checkRange(targetOffset, length);
        boolean backwards = target == this && targetOffset > offset;
        for (long left = length; left > 0; ) {
            long from = offset + (backwards ? left - 1 : length - left);
            long to = from - offset + targetOffset;
            int room = backwards ? Math.min(indexOf(from), indexOf(to)) + 1 : Math.min(restAt(from), target.restAt(to));
            int part = (int) Math.min(left, room);
            int back = backwards ? part - 1 : 0;
            segmentAt(from).copyTo(indexOf(from) - back, target.segmentAt(to), target.indexOf(to) - back, part);
            left -= part;
        }
    }

    /** Compares two ranges as unsigned bytes, first byte first. */
    public int compare(long offset, SegmentRun other, long otherOffset, long length) {
        checkRange(offset, length);
        other.checkRange(otherOffset, length);
        int order = 0;
        for (long done = 0; done < length && order == 0; ) {
            long here = offset + done;
            long there = otherOffset + done;
            int part = (int) Math.min(length - done, Math.min(restAt(here), other.restAt(there)));
            order = segmentAt(here).compare(indexOf(here), other.segmentAt(there), other.indexOf(there), part);
            done += part;
        }
        return order;
    }

    public boolean equalTo(long offset, SegmentRun other, long otherOffset, long length) {
        return compare(offset, other, otherOffset, length) == 0;
    }

    /** A hash of the bytes alone, wherever the boundaries fall. It is no defence against crafted input. */
    public long hash(long offset, long length) {
        checkRange(offset, length);
        long hash = length;
        for (long done = 0; done < length; done += Long.BYTES) {
            long left = length - done;
            hash ^= left >= Long.BYTES ? getLong(offset + done) : getBytewise(offset + done, (int) left);
            hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return hash;
    }

    /** The offset in the run at which {@code pattern} first lies wholly within the range, or -1. Takes linear time. */
    public long find(long offset, long length, byte[] pattern) {
        checkRange(offset, length);
        // Knuth, Morris and Pratt: after a mismatch, go on with the longest matched suffix that is also a prefix.
        int[] fallback = new int[pattern.length + 1];
        for (int i = 1; i < pattern.length; i++) {
            fallback[i + 1] = extendMatch(pattern, fallback, fallback[i], pattern[i]);
        }
        long next = offset;
        int matched = 0;
        while (matched < pattern.length && next < offset + length) {
            matched = extendMatch(pattern, fallback, matched, get(next++));
        }
        return matched == pattern.length ? next - matched : -1;
    }

    private static int extendMatch(byte[] pattern, int[] fallback, int matched, byte next) {
        int kept = matched;
        while (kept > 0 && pattern[kept] != next) {
            kept = fallback[kept];
        }
        return pattern[kept] == next ? kept + 1 : 0;
    }

    private void checkRange(long offset, long length) {
        Objects.checkFromIndexSize(offset, length, size());
    }
}
