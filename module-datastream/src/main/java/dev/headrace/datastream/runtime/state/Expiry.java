package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.runtime.core.Mailbox;
import dev.headrace.datastream.state.StateTtlConfig;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies a {@link StateTtlConfig} to single values. */
public final class Expiry {
    private final Mailbox clock;
    private final long timeToLive;
    private final boolean renewedByReading;
    private final boolean showsExpired;

    public Expiry(StateTtlConfig config, Mailbox clock) {
        this.clock = clock;
        timeToLive = config.getTimeToLive().toMillis();
        renewedByReading = config.getUpdateType() == StateTtlConfig.UpdateType.OnReadAndWrite;
        showsExpired = config.getStateVisibility() == StateTtlConfig.StateVisibility.ReturnExpiredIfNotCleanedUp;
    }

    <T> Stamped<T> stamp(T value) {
        return new Stamped<>(value, clock.now());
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
    boolean read(Stamped<?> stamped) {
        long now = clock.now();
        if (isExpired(stamped, now)) {
            return false;
        }
        if (renewedByReading) {
            stamped.since = now;
        }
        return true;
    }

    public boolean isExpired(Object stamped, long now) {
        return now - ((Stamped<?>) stamped).since >= timeToLive;
    }

    /** What is left at {@code now} of a slot's stamped value, or of its list or map of them; null if nothing is. */
    @Nullable
    Object survivors(Object contents, long now) {
        if (contents instanceof Stamped<?>) {
            return isExpired(contents, now) ? null : contents;
        }
        Collection<?> values = contents instanceof Map<?, ?> map ? map.values() : (List<?>) contents;
        values.removeIf(value -> isExpired(value, now));
        return values.isEmpty() ? null : contents;
    }
}
