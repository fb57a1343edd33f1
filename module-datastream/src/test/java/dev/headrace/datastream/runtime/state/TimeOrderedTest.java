package dev.headrace.datastream.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TimeOrderedTest {
    private record Entry(long time, long secondTime, int value) {}

    /** Twice, it grows well past the size at which it is cut into chunks, and shrinks to nothing. */
    @Property(tries = 6, seed = "1")
    void behavesLikeASortedList(@ForAll long seed, @ForAll boolean wide) {
        Random random = new Random(seed);
        TimeOrdered<Integer> entries = new TimeOrdered<>(wide);
        List<Entry> model = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            for (int step = 0; step < 6 * Chunks.LIMIT; step++) {
                long time = step % 3 == 0 ? -step : step % 3 == 1 ? step : random.nextInt(5000);
                int index = entries.firstAfter(time);
                assertThat(index == 0 || model.get(index - 1).time() <= time).isTrue();
                assertThat(index == model.size() || model.get(index).time() > time)
                        .isTrue();
                entries.insert(index, time, null);
                entries.setValue(index, step);
                if (wide) {
                    entries.setTimes(index, time, step);
                }
                model.add(index, new Entry(time, wide ? step : 0, step));
                if (random.nextInt(20) == 0) {
                    removeSome(entries, model, random, 3);
                }
            }
            while (!model.isEmpty()) {
                removeSome(entries, model, random, 2 * Chunks.LIMIT);
                assertThat(IntStream.range(0, entries.size())
                                .mapToObj(i ->
                                        new Entry(entries.time(i), wide ? entries.secondTime(i) : 0, entries.value(i)))
                                .toList())
                        .isEqualTo(model);
            }
        }
    }

    private static void removeSome(TimeOrdered<Integer> entries, List<Entry> model, Random random, int most) {
        int from = random.nextBoolean() ? 0 : random.nextInt(model.size());
        int to = Math.min(model.size(), from + random.nextInt(most + 1));
        entries.remove(from, to);
        model.subList(from, to).clear();
    }
}
