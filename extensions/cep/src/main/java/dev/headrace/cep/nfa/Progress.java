package dev.headrace.cep.nfa;

import dev.headrace.datastream.spi.state.WakeUps;

/** One key's partial matches, as a table holds them. */
public abstract class Progress implements WakeUps.Sleeper {
    /** When to wake a key that has something to do at the last watermark; a wake-up cannot be at that time itself. */
    public static final long END_OF_TIME = Long.MAX_VALUE - 1;

    private long wakeTime = Long.MAX_VALUE;

    protected Progress() {}

    public abstract boolean isEmpty();

    /** When time alone will next change something, or {@code Long.MAX_VALUE}. */
    public abstract long due();

    @Override
    public final long wakeTime() {
        return wakeTime;
    }

    public final void wakeAt(long time) {
        wakeTime = time;
    }
}
