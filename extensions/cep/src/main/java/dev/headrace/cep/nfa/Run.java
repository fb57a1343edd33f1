package dev.headrace.cep.nfa;

import org.jspecify.annotations.Nullable;

/**
 * An accepted event and those before it. While it is on a {@link Runs} list it is a partial match; afterwards it lives
 * on as the history of the longer ones that share it.
 */
public final class Run {
    final Object event;
    final long time;
    /** The event's place among those that the key's runs have seen. */
    final long number;

    final int step;
    final @Nullable Run previous;
    final long startTime;
    final long startNumber;

    /** The id of a {@link Wait}; its complement while the run is marked. */
    int state;

    @Nullable
    Run next;

    Run(Object event, long time, long number, int step, @Nullable Run previous) {
        this.event = event;
        this.time = time;
        this.number = number;
        this.step = step;
        this.previous = previous;
        startTime = previous == null ? time : previous.startTime;
        startNumber = previous == null ? number : previous.startNumber;
    }

    /** Marks this run and its history, or takes the marks off, as far back as needed. Returns how many it changed. */
    int flip(boolean marked) {
        int count = 0;
        for (Run run = this; run != null && (run.state < 0) == marked; run = run.previous) {
            run.state = ~run.state;
            count++;
        }
        return count;
    }

    /** The same events, as a partial match of its own. */
    Run twin() {
        return new Run(event, time, number, step, previous);
    }
}
