package dev.headrace.datastream.runtime.heap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.types.Types;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The tables under all keyed state, against the JDK's maps, while they grow and shrink. */
class HeapStructuresTest {
    private static final StateShape NUMBERS = StateShape.of(Types.INT);

    private static StateBackend backend() {
        return new HeapStateBackend(new BackendContext(
                new ExecutionConfig(), null, new Specializer("structures"), null, 128, null, null, null));
    }

    @Property(tries = 30, seed = "1")
    void aTableIsAMap(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        KeyTable<String, Integer> table = backend().table("table", Types.STRING, NUMBERS);
        Map<String, Integer> model = new HashMap<>();
        for (int step = 0; step < 20_000; step++) {
            String key = "k" + random.nextInt(600);
            assertThat(table.seek(key)).isEqualTo(model.get(key));
            // Phases of filling and of emptying; a key may be set again straight after its removal.
            Integer value = step / 5_000 % 2 == 0 || random.nextInt(100) == 0 ? Integer.valueOf(step) : null;
            table.set(null);
            table.set(value);
            model.compute(key, (same, old) -> value);
            assertThat(table.current()).isEqualTo(value);
            if (step % 3_000 == 0) {
                table.rewrite((each, old) -> old % 3 == 0 ? null : Integer.valueOf(old + 1));
                model.values().removeIf(old -> old % 3 == 0);
                model.replaceAll((each, old) -> old + 1);
            }
        }
        Map<String, Integer> visited = new HashMap<>();
        table.forEach(visited::put);
        assertThat(visited).isEqualTo(model);
    }

    /** All keys of a length have one hash, so they meet each other's emptied entries until the table changes its hashing. */
    @Property(tries = 20, seed = "3")
    void aTableOfCollidingKeysIsAMap(@ForAll long seed, @ForAll @IntRange(min = 2, max = 9) int pairs)
            throws Exception {
        Random random = new Random(seed);
        StateBackend backend = backend();
        KeyTable<String, Integer> table = backend.table("table", Types.STRING, NUMBERS);
        Map<String, Integer> model = new HashMap<>();
        for (int step = 0; step < 5_000; step++) {
            String key = random.ints(pairs, 0, 2)
                    .mapToObj(bit -> bit == 0 ? "Aa" : "BB")
                    .collect(Collectors.joining());
            assertThat(table.seek(key)).isEqualTo(model.get(key));
            Integer value = random.nextInt(3) == 0 ? null : Integer.valueOf(step);
            table.set(value);
            model.compute(key, (same, old) -> value);
        }
        Map<String, Integer> visited = new HashMap<>();
        table.forEach(visited::put);
        assertThat(visited).isEqualTo(model);
    }

    @Property(tries = 5, seed = "4")
    void readingAheadChangesNothingWhileKeysComeAndGo(@ForAll long seed) {
        Random random = new Random(seed);
        StateBackend backend = backend();
        KeyTable<Long, Integer> table = backend.table("table", Types.LONG, NUMBERS);
        Map<Long, Integer> model = new HashMap<>();
        for (int step = 0; step < 150_000; step++) {
            long key = step / 4L + random.nextInt(20_000);
            assertThat(table.seekLong(key)).isEqualTo(model.get(key));
            if (step % 100 == 0) {
                backend.readAhead(
                        random.longs(StateBackend.READ_AHEAD, 0, 60_000).toArray(), StateBackend.READ_AHEAD);
            }
            Integer value = random.nextInt(3) == 0 ? null : Integer.valueOf(step);
            table.set(value);
            model.compute(key, (same, old) -> value);
        }
    }

    @Property(tries = 30, seed = "2")
    void aTimelineIsASortedMap(@ForAll long seed) {
        Random random = new Random(seed);
        Timeline<Long, Integer> timeline = backend().timeline("timeline", Types.LONG, NUMBERS);
        TreeMap<Long, KeyTable<Long, Integer>> model = new TreeMap<>();
        for (int step = 0; step < 12_000; step++) {
            long time = random.nextInt(500) - 250L;
            if (random.nextInt(10) < (step / 2_000 % 2 == 0 ? 8 : 1)) {
                assertThat(timeline.at(time)).isSameAs(model.computeIfAbsent(time, timeline::find));
            } else if (random.nextInt(50) == 0 && !model.isEmpty()) {
                assertThat(timeline.takeEarliest())
                        .isSameAs(model.pollFirstEntry().getValue());
            } else {
                timeline.drop(time);
                model.remove(time);
            }
            assertThat(timeline.earliest()).isEqualTo(model.isEmpty() ? Long.MAX_VALUE : model.firstKey());
        }
    }
}
