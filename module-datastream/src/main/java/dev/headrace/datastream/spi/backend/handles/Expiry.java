package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.state.StateTtlConfig;
import org.jspecify.annotations.Nullable;

/** Applies a {@link StateTtlConfig} to single values. */
public final class Expiry {
    private final Mailbox clock;
    private final long timeToLive;
    private final boolean renewedByReading;
    private final boolean showsExpired;
    private @Nullable Sweeper sweeper;

    public Expiry(StateTtlConfig config, Mailbox clock) {
        this.clock = clock;
        timeToLive = config.getTimeToLive().toMillis();
        renewedByReading = config.getUpdateType() == StateTtlConfig.UpdateType.OnReadAndWrite;
        showsExpired = config.getStateVisibility() == StateTtlConfig.StateVisibility.ReturnExpiredIfNotCleanedUp;
    }

    public long timeToLive() {
        return timeToLive;
    }

    public void reportWritesTo(Sweeper ofThisState) {
        sweeper = ofThisState;
    }

    public <T> Stamped<T> stamp(T value) {
        return new Stamped<>(value, timeOfWrite());
    }

    /** Reuses the stamp of the value that is replaced, if there is one. */
    @SuppressWarnings("ReferenceEquality")
    public <T> Stamped<T> restamp(@Nullable Stamped<T> replaced, T value) {
        if (replaced == null) {
            return stamp(value);
        }
        replaced.since = timeOfWrite();
        if (replaced.value != value) {
            replaced.value = value;
        }
        return replaced;
    }

    private long timeOfWrite() {
        long now = clock.now();
        if (sweeper != null) {
            sweeper.written(now);
        }
        return now;
    }

    /** Whether a read that finds a value expired still returns it. */
    boolean showsExpired() {
        return showsExpired;
    }

    /** Whether {@link #read} changes a value that lives on, which must then be stored again. */
    boolean renews() {
        return renewedByReading;
    }

    /** Counts as a read of the value, and answers whether it lives on. */
    public boolean read(Stamped<?> stamped) {
        long now = clock.now();
        if (isExpired(stamped.since, now)) {
            return false;
        }
        if (renewedByReading) {
            stamped.since = now;
        }
        return true;
    }

    public boolean isExpired(long since, long now) {
        return now - since >= timeToLive;
    }
}
