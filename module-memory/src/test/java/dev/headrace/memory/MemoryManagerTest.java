package dev.headrace.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MemoryManagerTest {
    private static final int PAGE = MemoryManager.MIN_PAGE_SIZE;

    @Property(seed = "1", tries = 200)
    void theBooksFollowAPlainModel(@ForAll long seed, @ForAll boolean offHeap) {
        Random random = new Random(seed);
        long budget = random.nextInt(12 * PAGE);
        long[] reserved = new long[3];
        List<List<MemorySegment>> pages = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (MemoryManager memory =
                offHeap ? MemoryManager.offHeap(budget, PAGE) : MemoryManager.onHeap(budget, PAGE)) {
            long free = budget;
            for (int step = 0; step < 100; step++) {
                int owner = random.nextInt(3);
                List<MemorySegment> held = pages.get(owner);
                switch (random.nextInt(6)) {
                    case 0, 1 -> {
                        MemorySegment page = memory.tryAllocatePage(owner);
                        assertThat(page != null).isEqualTo(free >= PAGE);
                        if (page != null) {
                            assertThat(page.isOffHeap()).isEqualTo(offHeap);
                            page.putInt(0, owner);
                            held.add(page);
                        }
                    }
                    case 2 -> {
                        long bytes = random.nextInt(2 * PAGE);
                        assertThat(memory.tryReserve(owner, bytes)).isEqualTo(bytes <= free);
                        reserved[owner] += bytes <= free ? bytes : 0;
                    }
                    case 3 -> {
                        long bytes = random.nextLong(reserved[owner] + 1);
                        memory.release(owner, bytes);
                        reserved[owner] -= bytes;
                    }
                    case 4 -> {
                        if (!held.isEmpty()) {
                            held.remove(0).release();
                        }
                    }
                    default -> {
                        memory.releaseAll(owner);
                        assertThat(held).allMatch(MemorySegment::isReleased);
                        held.clear();
                        reserved[owner] = 0;
                    }
                }
                assertThat(held).allMatch(page -> page.getInt(0) == owner);
                free = budget
                        - Arrays.stream(reserved).sum()
                        - pages.stream().mapToLong(List::size).sum() * PAGE;
                assertThat(memory.available()).isEqualTo(free);
            }
            IntStream.range(0, 3).forEach(memory::releaseAll);
            memory.verifyEmpty();
        }
    }

    @Test
    void aRefusalTakesNothingAndNamesWhoHoldsTheRest() throws IOException {
        try (MemoryManager memory = MemoryManager.onHeap(4 * PAGE, PAGE)) {
            memory.allocatePages("the join", 3);

            assertThatThrownBy(() -> memory.allocatePages("the sort", 2))
                    .isInstanceOf(MemoryAllocationException.class)
                    .hasMessageContainingAll("the sort needs 8192", "the join holds 12288", "at least 20480");
            assertThat(memory.available()).isEqualTo(PAGE);
            assertThatThrownBy(memory::verifyEmpty).hasMessageContaining("the join holds 12288 bytes, 3 pages");
        }
    }

    @Test
    void aReleasedPageIsLentAgainWithoutACollection() {
        try (MemoryManager memory = MemoryManager.offHeap(PAGE, PAGE)) {
            MemorySegment first = memory.tryAllocatePage("a");
            first.putLong(0, 42);
            first.release();

            assertThat(memory.tryAllocatePage("b").getLong(0)).isEqualTo(42);
            assertThatThrownBy(() -> first.getLong(0)).hasMessageContaining("released");
        }
    }

    @Test
    void slotsCannotTakeEachOthersShare() throws IOException {
        MemoryManager memory = MemoryManager.onHeap(4 * PAGE, PAGE);
        List<MemoryManager> slots = memory.divide(2);
        slots.get(0).allocatePages("first", 2);
        MemorySegment page = slots.get(1).tryAllocatePage("second");

        assertThat(slots.get(0).tryAllocatePage("first")).isNull();
        slots.get(0).close();
        assertThat(memory.available()).isEqualTo(2 * PAGE);
        memory.close();
        assertThat(page.isReleased()).isTrue();
        assertThatThrownBy(() -> slots.get(1).tryAllocatePage("second")).hasMessageContaining("closed");
    }

    @Test
    void aPoolKeepsItsPagesFromOthersUntilItCloses() throws IOException {
        try (MemoryManager memory = MemoryManager.onHeap(2 * PAGE, PAGE)) {
            LazyPagePool pool = new LazyPagePool(memory, "pool", 2);
            assertThat(memory.tryAllocatePage("other")).isNull();
            pool.tryRequest().release();
            MemorySegment kept = pool.tryRequest();
            assertThat(pool.available()).isEqualTo(1);
            assertThat(pool.tryRequest()).isNotNull();
            assertThat(pool.tryRequest()).isNull();

            pool.close();

            assertThat(kept.isReleased()).isTrue();
            memory.verifyEmpty();
        }
    }

    @Test
    void aSharedResourceLivesFromTheFirstLeaseToTheLast() throws Exception {
        List<String> log = new ArrayList<>();
        MemoryManager.ResourceFactory<Closeable> factory = bytes -> {
            log.add("opened with " + bytes);
            return () -> log.add("closed");
        };
        try (MemoryManager memory = MemoryManager.onHeap(1000)) {
            SharedResource<Closeable> first = memory.share("cache", Closeable.class, 600, factory);
            SharedResource<Closeable> second = memory.share("cache", Closeable.class, 900, factory);
            assertThat(second.get()).isSameAs(first.get());

            first.close();
            first.close();
            assertThatThrownBy(memory::verifyEmpty).hasMessageContaining("shared resource \"cache\" holds 600");
            second.close();

            assertThat(log).containsExactly("opened with 600", "closed");
            assertThatThrownBy(() -> memory.share("cache", Closeable.class, 600, bytes -> {
                        throw new IOException("cannot start");
                    }))
                    .hasMessage("cannot start");
            memory.verifyEmpty();
        }
    }

    @Test
    void threadsNeverShareAPageOrLoseOne() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (MemoryManager memory = MemoryManager.onHeap(3 * PAGE, PAGE)) {
            List<Future<?>> runs = new ArrayList<>();
            for (int thread = 0; thread < 4; thread++) {
                int owner = thread;
                runs.add(threads.submit(() -> churn(memory, owner)));
            }
            for (Future<?> run : runs) {
                run.get();
            }
            memory.verifyEmpty();
            assertThat(memory.available()).isEqualTo(3 * PAGE);
        } finally {
            threads.shutdown();
        }
    }

    private static void churn(MemoryManager memory, int owner) {
        for (int round = 0; round < 5000; round++) {
            MemorySegment page = memory.tryAllocatePage(owner);
            if (page != null) {
                page.putInt(0, owner);
                memory.tryReserve(owner, 100);
                assertThat(page.getInt(0)).isEqualTo(owner);
                memory.releaseAll(owner);
            }
        }
    }

    @Test
    void refusesPagesThatAreTooSmallOrOdd() {
        assertThatThrownBy(() -> MemoryManager.onHeap(1 << 20, 2048)).hasMessageContaining("at least 4096");
        assertThatThrownBy(() -> MemoryManager.onHeap(1 << 20, 5000)).hasMessageContaining("power of two");
    }
}
