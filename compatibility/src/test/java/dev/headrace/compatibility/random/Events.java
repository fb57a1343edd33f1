package dev.headrace.compatibility.random;

import dev.headrace.compatibility.random.Stage.Place;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Events that follow from a seed, a little out of order. Each split waits at the stage's gate. */
record Events(SharedHandle<Stage> stage, long seed, int splits, int length, int keys, boolean readsSplitsInTurn)
        implements Source<Event, Events.Part> {
    /** The most events in a split. */
    static final int LONGEST = 400;
    /** Timestamps are multiples of this, and a split's rise by one such step for each event. */
    static final int STEP = 10;
    /** How many steps an event may be behind an earlier one. */
    static final int DISORDER = 8;

    private static final int EVENTS_PER_BURST = 4;

    public record Part(int number, int next) implements Serializable {}

    @Override
    public TypeInformation<Event> getProducedType() {
        return Event.TYPE;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public List<Part> listSplits(int parallelism) {
        return IntStream.range(0, splits)
                .mapToObj(number -> new Part(number, 0))
                .toList();
    }

    @Override
    public SplitReader<Event> open(Part part) {
        return new Reader(this, part);
    }

    private static final class Reader implements ResumableReader<Event, Part> {
        private final Events source;
        private final Stage stage;
        private final int number;
        // All but the first split end early, each at another point.
        private final int end;
        private int next;
        private int burst;
        private long value;

        Reader(Events source, Part part) {
            this.source = source;
            stage = source.stage().get();
            number = part.number();
            next = part.next();
            end = source.length() - number * source.length() / (2 * source.splits());
        }

        @Override
        public boolean advance() {
            if (next >= Math.min(end, stage.gate) || (stage.paced && burst++ >= EVENTS_PER_BURST)) {
                return false;
            }
            stage.pass(Place.SOURCE);
            stage.furthest.accumulateAndGet(next, Math::max);
            value = Event.mix(Event.mix(source.seed(), number), next++);
            return true;
        }

        @Override
        public Event current() {
            return new Event(Math.floorMod(value >> 8, source.keys()), value);
        }

        @Override
        public long currentTimestamp() {
            return (long) STEP * (next + Math.floorMod(value >> 32, DISORDER));
        }

        @Override
        public CompletableFuture<?> whenAvailable() {
            burst = 0;
            return next >= end ? null : new CompletableFuture<>().completeOnTimeout(null, 1, TimeUnit.MILLISECONDS);
        }

        @Override
        public Part remainder() {
            return new Part(number, next);
        }
    }
}
