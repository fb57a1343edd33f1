package dev.headrace.compatibility.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The world around a random job, which outlives its runs: how far the sources may read, a trap, and the committed output. */
final class Stage {
    /** Where the trap can lie. */
    enum Place {
        SOURCE,
        RECORD,
        TIMER,
        ASYNC,
        OPEN,
        SNAPSHOT,
        PREPARE,
        BEFORE_COMMIT,
        AFTER_COMMIT
    }

    static final class Injected extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Injected(Place place) {
            super("Injected at " + place, null, false, false);
        }
    }

    private record Trap(Place place, AtomicInteger passes) {}

    /** Whether sources pause now and then, so that checkpoints fall between their records. */
    final boolean paced;

    final AtomicInteger failures = new AtomicInteger();
    /** The last index that any split has read. */
    final AtomicLong furthest = new AtomicLong();

    final Map<String, List<String>> committed = new ConcurrentHashMap<>();
    /** The first index that no split may read yet. */
    volatile long gate;

    private volatile Trap trap;

    Stage(boolean paced) {
        this.paced = paced;
        gate = paced ? 0 : Long.MAX_VALUE;
    }

    /** In place of any trap that has not sprung. */
    void setTrap(Place place, int passes) {
        trap = new Trap(place, new AtomicInteger(passes));
    }

    void pass(Place place) {
        Trap set = trap;
        if (set != null && set.place() == place && set.passes().getAndDecrement() == 0) {
            failures.incrementAndGet();
            throw new Injected(place);
        }
    }

    List<String> output() {
        List<String> lines = new ArrayList<>();
        committed.values().forEach(lines::addAll);
        return lines;
    }
}
