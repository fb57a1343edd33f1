package dev.headrace.datastream.runtime.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.spi.operator.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WatermarkValveTest {
    private static final long END = Long.MAX_VALUE;

    /** What a valve has passed on. It refuses a time that does not rise, and idleness that does not change. */
    private static final class Seen implements Output<Object> {
        long time = Long.MIN_VALUE;
        boolean idle;

        @Override
        public void collect(Object value, long timestamp) {
            throw new AssertionError("A valve passes on no record.");
        }

        @Override
        public void watermark(long next) {
            assertThat(next).isGreaterThan(time);
            assertThat(idle).as("a watermark of an idle stream").isFalse();
            time = next;
        }

        @Override
        public void idle(boolean next) {
            assertThat(next).isNotEqualTo(idle);
            idle = next;
        }
    }

    private static final class Input {
        final int index;
        long time = Long.MIN_VALUE;
        boolean idle;

        Input(int index) {
            this.index = index;
        }
    }

    /** Keeps only the inputs that have not ended, and so knows nothing of places that are used again. */
    private static final class Model {
        final List<Input> open = new ArrayList<>();
        long time = Long.MIN_VALUE;

        boolean isIdle() {
            return !open.isEmpty() && open.stream().allMatch(input -> input.idle);
        }

        void settle() {
            open.removeIf(input -> input.time == END);
            OptionalLong next = isIdle()
                    ? timesOf(input -> true).max()
                    : timesOf(input -> !input.idle && input.time >= time).min();
            time = open.isEmpty() ? END : Math.max(time, next.orElse(time));
        }

        private LongStream timesOf(Predicate<Input> counts) {
            return open.stream().filter(counts).mapToLong(input -> input.time);
        }
    }

    @Property(seed = "16", tries = 500)
    void itFollowsTheSlowestInputThatCounts(@ForAll long seed) {
        Random random = new Random(seed);
        Model model = new Model();
        for (int count = 1 + random.nextInt(4); model.open.size() < count; ) {
            model.open.add(new Input(model.open.size()));
        }
        Seen seen = new Seen();
        WatermarkValve valve = new WatermarkValve(model.open.size(), seen);

        for (int step = 0; !model.open.isEmpty(); step++) {
            Input input = model.open.get(random.nextInt(model.open.size()));
            int action = random.nextInt(20);
            if (action == 0 && step < 100) {
                int added = valve.addInput();
                assertThat(model.open).noneMatch(other -> other.index == added);
                model.open.add(new Input(added));
            } else if (action < 8) {
                input.idle = action < 6;
                valve.idle(input.index, input.idle);
            } else {
                long time = action == 8 ? END : step + random.nextLong(-20, 20);
                input.idle &= time <= input.time;
                input.time = Math.max(input.time, time);
                valve.watermark(input.index, time);
            }
            model.settle();

            assertThat(List.of(seen.time, valve.current())).as("step %d", step).containsOnly(model.time);
            assertThat(seen.idle).as("step %d", step).isEqualTo(model.isIdle());
        }
    }

    @Test
    void anInputThatEndsDoesNotEndTimeWhileAnotherIsIdle() {
        Seen seen = new Seen();
        WatermarkValve valve = new WatermarkValve(2, seen);
        valve.watermark(0, 5);
        valve.idle(0, true);

        valve.watermark(1, END);

        assertThat(seen.time).isEqualTo(5);
        assertThat(seen.idle).isTrue();
    }
}
