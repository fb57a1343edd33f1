package dev.headrace.datastream.windowing;

import java.util.concurrent.ThreadLocalRandom;

/** Shifts each subtask's tumbling windows by an amount of its own, so that they do not all fire at once. */
public enum WindowStagger {
    /** No shift. */
    ALIGNED,
    RANDOM,
    /** By how far into a window the clock is when the subtask's first record comes. */
    NATURAL;

    public long getStaggerOffset(long currentProcessingTime, long size) {
        return switch (this) {
            case ALIGNED -> 0;
            case RANDOM -> ThreadLocalRandom.current().nextLong(size);
            case NATURAL -> Math.floorMod(currentProcessingTime, size);
        };
    }
}
