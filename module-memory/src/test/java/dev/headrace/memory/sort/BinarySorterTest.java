package dev.headrace.memory.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.TempFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class BinarySorterTest {
    private static final int PAGE = MemoryManager.MIN_PAGE_SIZE;

    private record Item(long prefix, long secondPrefix, int tie, int arrival, int padding) {}

    /** Prefixes that are uniform, few, clustered, extreme or all equal. */
    private static LongSupplier prefixes(Random random) {
        return switch (random.nextInt(6)) {
            case 0 -> random::nextLong;
            case 1 -> () -> random.nextInt(5) - 2;
            case 2 -> () -> random.nextLong() >>> random.nextInt(64);
            case 3 -> () -> Long.MAX_VALUE + random.nextInt(300);
            case 4 -> () -> random.nextInt(50) == 0 ? -1 : random.nextInt(1000);
            default -> () -> 0;
        };
    }

    @Property(seed = "1", tries = 200)
    void equalsAStableSortWhateverTheBudget(@ForAll long seed, @ForAll boolean breaksTies) throws IOException {
        Random random = new Random(seed);
        LongSupplier first = prefixes(random);
        LongSupplier second = prefixes(random);
        List<Item> items = IntStream.range(0, random.nextInt(1 << random.nextInt(14)))
                .mapToObj(arrival -> new Item(
                        first.getAsLong(),
                        second.getAsLong(),
                        breaksTies ? random.nextInt(20) : 0,
                        arrival,
                        random.nextInt(random.nextInt(1000) == 0 ? 10 * PAGE : 30)))
                .toList();
        long budget = (4L * PAGE) << random.nextInt(7);
        TieBreaker byTie = breaksTies ? (a, b) -> Integer.compare(a.readInt(), b.readInt()) : null;

        List<Item> sorted = new ArrayList<>();
        try (MemoryManager memory = random.nextInt(4) == 0
                        ? MemoryManager.offHeap(budget, PAGE)
                        : MemoryManager.onHeap(budget, PAGE);
                TempFiles files = new TempFiles()) {
            try (BinarySorter sorter = new BinarySorter(memory, "test", budget, files, byTie)) {
                for (Item item : items) {
                    ByteBuffer bytes = ByteBuffer.allocate(8 + item.padding())
                            .putInt(item.tie())
                            .putInt(item.arrival());
                    sorter.add(item.prefix(), item.secondPrefix(), bytes.array(), 0, bytes.capacity());
                }
                SortedRecords records = sorter.sort();
                while (records.next()) {
                    DataInputView in = records.record();
                    sorted.add(new Item(
                            records.prefix(), records.secondPrefix(), in.readInt(), in.readInt(), in.available()));
                }
                assertThat(records.next()).isFalse();
            }
            memory.verifyEmpty();
            assertThat(files.openFiles()).isZero();
        }

        Comparator<Item> order = Comparator.comparing(Item::prefix, Long::compareUnsigned)
                .thenComparing(Item::secondPrefix, Long::compareUnsigned)
                .thenComparing(Item::tie);
        assertThat(sorted).isEqualTo(items.stream().sorted(order).toList());
    }

    @Test
    void spillsOnlyWhenFullAndReadsRecordsOnlyOnATie() throws IOException {
        TieBreaker never = (a, b) -> {
            throw new AssertionError("No prefixes are equal.");
        };
        for (int count : new int[] {100, 20_000}) {
            try (MemoryManager memory = MemoryManager.onHeap(4 * PAGE, PAGE);
                    TempFiles files = new TempFiles();
                    BinarySorter sorter = new BinarySorter(memory, "test", 4 * PAGE, files, never)) {
                for (int i = count; i > 0; i--) {
                    sorter.add(i, new byte[8], 0, 8);
                }
                SortedRecords records = sorter.sort();
                for (int i = 1; i <= count; i++) {
                    assertThat(records.next() && records.prefix() == i).isTrue();
                }
                assertThat(files.bytesWritten() > 0).isEqualTo(count > 100);
                assertThatThrownBy(() -> sorter.add(1, new byte[8], 0, 8)).hasMessageContaining("has sorted");
            }
        }
    }

    @Property(seed = "2", tries = 500)
    void stringPrefixesNeverContradictTheOrder(
            @ForAll @Chars({'\0', 'a', '\u00fe', '\u00ff', '\u0100', '\uffff'}) @StringLength(max = 10) String a,
            @ForAll @Chars({'\0', 'a', '\u00fe', '\u00ff', '\u0100', '\uffff'}) @StringLength(max = 10) String b) {
        assertThat(Long.compareUnsigned(KeyPrefix.of(a), KeyPrefix.of(b)) * Integer.signum(a.compareTo(b)))
                .isNotNegative();
    }

    @Property(seed = "3", tries = 300)
    void numberPrefixesAreExact(@ForAll long a, @ForAll long b) {
        double x = Double.longBitsToDouble(a);
        double y = Double.longBitsToDouble(b);
        assertThat(Long.compareUnsigned(KeyPrefix.of(a), KeyPrefix.of(b))).isEqualTo(Long.compare(a, b));
        assertThat(Long.compareUnsigned(KeyPrefix.of(x), KeyPrefix.of(y))).isEqualTo(Double.compare(x, y));
    }
}
