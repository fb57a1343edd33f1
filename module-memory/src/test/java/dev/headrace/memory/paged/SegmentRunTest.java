package dev.headrace.memory.paged;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SegmentRunTest {
    private static final int SIZE = 128;

    /** Segments of 1 to 32 bytes, some of them off the heap. */
    private static SegmentRun runOf(byte[] bytes, Random random) {
        int segmentSize = 1 << random.nextInt(6);
        SegmentRun run = SegmentRun.of(IntStream.range(0, SIZE / segmentSize)
                .mapToObj(i ->
                        i % 5 == 1 ? MemorySegment.allocateOffHeap(segmentSize) : MemorySegment.allocate(segmentSize))
                .toList());
        run.put(0, bytes, 0, SIZE);
        return run;
    }

    private static byte[] contents(SegmentRun run) {
        byte[] bytes = new byte[SIZE];
        run.get(0, bytes, 0, SIZE);
        return bytes;
    }

    private static byte[] mostlyZeros(Random random) {
        byte[] bytes = new byte[SIZE];
        for (int i = 0; i < SIZE; i++) {
            bytes[i] = (byte) (random.nextInt(4) == 0 ? 200 : 0);
        }
        return bytes;
    }

    @Property(seed = "1", tries = 200)
    void primitivesCrossAnyBoundary(@ForAll long seed) {
        Random random = new Random(seed);
        SegmentRun run = runOf(new byte[SIZE], random);
        int at = random.nextInt(SIZE - 30);
        long value = random.nextLong();
        run.putLong(at, value);
        run.putInt(at + 8, (int) value);
        run.putShort(at + 12, (short) value);
        run.putChar(at + 14, (char) value);
        run.putDouble(at + 16, value / 7.0);
        run.putFloat(at + 24, value / 7f);
        run.putBoolean(at + 28, true);

        ByteBuffer model =
                ByteBuffer.allocate(SIZE).order(ByteOrder.LITTLE_ENDIAN).position(at);
        model.putLong(value).putInt((int) value).putShort((short) value).putChar((char) value);
        model.putDouble(value / 7.0).putFloat(value / 7f).put((byte) 1);
        assertThat(contents(run)).isEqualTo(model.array());
        assertThat(List.of(run.getLong(at), run.getInt(at + 8), run.getShort(at + 12), run.getChar(at + 14)))
                .isEqualTo(List.of(value, (int) value, (short) value, (char) value));
        assertThat(List.of(run.getDouble(at + 16), run.getFloat(at + 24), run.getBoolean(at + 28)))
                .isEqualTo(List.of(value / 7.0, value / 7f, true));

        assertThatThrownBy(() -> run.putLong(SIZE - 7, -1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(contents(run)).isEqualTo(model.array());
    }

    @Property(seed = "2", tries = 300)
    void rangesMatchArraysWhereverTheBoundariesFall(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] a = mostlyZeros(random);
        byte[] b = mostlyZeros(random);
        SegmentRun left = runOf(a, random);
        SegmentRun right = runOf(b, random);
        int length = random.nextInt(random.nextBoolean() ? 5 : SIZE);
        int i = random.nextInt(SIZE - length + 1);
        int j = random.nextInt(SIZE - length + 1);

        int order = Arrays.compareUnsigned(a, i, i + length, b, j, j + length);
        assertThat(Integer.signum(left.compare(i, right, j, length))).isEqualTo(Integer.signum(order));
        assertThat(left.hash(i, length) == right.hash(j, length)).isEqualTo(order == 0);

        byte[] pattern = Arrays.copyOfRange(b, j, j + Math.min(length, 7));
        int found = new String(a, i, length, StandardCharsets.ISO_8859_1)
                .indexOf(new String(pattern, StandardCharsets.ISO_8859_1));
        assertThat(left.find(i, length, pattern)).isEqualTo(found < 0 ? -1 : i + found);

        left.copyTo(i, right, j, length);
        System.arraycopy(a, i, b, j, length);
        assertThat(contents(right)).isEqualTo(b);
        assertThat(left.equalTo(i, right, j, length)).isTrue();

        left.copyTo(i, left, j, length);
        System.arraycopy(a, i, a, j, length);
        assertThat(contents(left)).isEqualTo(a);
    }

    @Property(seed = "3", tries = 50)
    void bitsMatchABitSet(@ForAll long seed) {
        Random random = new Random(seed);
        SegmentRun run = runOf(new byte[SIZE], random);
        BitSet model = new BitSet();
        for (int step = 0; step < 200; step++) {
            int bit = random.nextInt(100);
            boolean value = random.nextBoolean();
            assertThat(run.getBit(3, bit)).isEqualTo(model.get(24 + bit));
            run.putBit(3, bit, value);
            model.set(24 + bit, value);
        }
        assertThat(BitSet.valueOf(contents(run))).isEqualTo(model);
    }
}
