package dev.headrace.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MemorySegmentTest {
    private static final int SIZE = 64;

    private static MemorySegment holding(byte[] bytes, boolean offHeap) {
        MemorySegment segment = offHeap ? MemorySegment.allocateOffHeap(SIZE) : MemorySegment.allocate(SIZE);
        segment.put(0, bytes, 0, SIZE);
        return segment;
    }

    private static byte[] contents(MemorySegment segment) {
        byte[] bytes = new byte[SIZE];
        segment.get(0, bytes, 0, SIZE);
        return bytes;
    }

    @Property(seed = "1", tries = 100)
    void numbersAreLittleEndianOnAndOffTheHeap(@ForAll long value, @ForAll boolean offHeap) {
        MemorySegment segment = holding(new byte[SIZE], offHeap);
        segment.putLong(1, value);
        segment.putInt(9, (int) value);
        segment.putShort(13, (short) value);
        segment.putChar(15, (char) value);
        segment.putDouble(17, value / 3.0);
        segment.putFloat(25, value / 3f);
        segment.putBoolean(29, true);

        ByteBuffer model =
                ByteBuffer.allocate(SIZE).order(ByteOrder.LITTLE_ENDIAN).position(1);
        model.putLong(value).putInt((int) value).putShort((short) value).putChar((char) value);
        model.putDouble(value / 3.0).putFloat(value / 3f).put((byte) 1);
        assertThat(segment.slice(0, SIZE)).isEqualTo(model.clear());
        assertThat(List.of(segment.getLong(1), segment.getInt(9), segment.getShort(13), segment.getChar(15)))
                .isEqualTo(List.of(value, (int) value, (short) value, (char) value));
        assertThat(List.of(segment.getDouble(17), segment.getFloat(25), segment.getBoolean(29)))
                .isEqualTo(List.of(value / 3.0, value / 3f, true));
    }

    @Property(seed = "2", tries = 300)
    void bulkOperationsMatchArrays(@ForAll long seed, @ForAll boolean leftOffHeap, @ForAll boolean rightOffHeap) {
        Random random = new Random(seed);
        byte[] a = new byte[SIZE];
        byte[] b = new byte[SIZE];
        for (int k = 0; k < 6; k++) {
            a[random.nextInt(SIZE)] = (byte) random.nextInt();
            b[random.nextInt(SIZE)] = (byte) random.nextInt();
        }
        MemorySegment left = holding(a, leftOffHeap);
        MemorySegment right = holding(b, rightOffHeap);
        int length = random.nextInt(SIZE / 2);
        int i = random.nextInt(SIZE - length + 1);
        int j = random.nextInt(SIZE - length + 1);

        assertThat(Integer.signum(left.compare(i, right, j, length)))
                .isEqualTo(Integer.signum(Arrays.compareUnsigned(a, i, i + length, b, j, j + length)));

        left.swap(i, right, j, length);
        byte[] kept = a.clone();
        System.arraycopy(b, j, a, i, length);
        System.arraycopy(kept, i, b, j, length);
        assertThat(contents(right)).isEqualTo(b);

        left.copyTo(i, left, j, length);
        System.arraycopy(a, i, a, j, length);
        assertThat(contents(left)).isEqualTo(a);

        left.copyTo(j, right, i, length);
        assertThat(right.equalTo(i, left, j, length)).isTrue();
    }

    @Property(seed = "3")
    void accessOutOfBoundsOrAfterReleaseThrowsAndChangesNothing(@ForAll boolean offHeap) {
        byte[] ones = new byte[SIZE];
        Arrays.fill(ones, (byte) 1);
        MemorySegment segment = holding(ones, offHeap);
        MemorySegment other = holding(new byte[SIZE], offHeap);

        assertThatThrownBy(() -> segment.putLong(SIZE - 7, 0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> segment.swap(0, other, 1, SIZE)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> segment.swap(0, segment, 4, 8)).hasMessageContaining("overlap");
        other.release();
        assertThatThrownBy(() -> other.copyTo(0, segment, 0, 8)).hasMessageContaining("released");
        assertThatThrownBy(() -> segment.swap(0, other, 0, 8)).hasMessageContaining("released");
        assertThat(contents(segment)).isEqualTo(ones);
    }
}
