package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.process.TimeDomain;
import dev.headrace.datastream.process.TimerService;
import dev.headrace.datastream.state.StoredType;
import org.jspecify.annotations.Nullable;

/**
 * An operator's clocks and timers. A timer is for the current key, a time and a scope, such as a window; there is at
 * most one for each such triple. Get them from {@link OperatorContext#timers}.
 */
public abstract class Timers implements TimerService {
    // The scope of a process function's timers.
    public static final Object WHOLE_KEY = true;

    protected final OperatorContext<?> context;
    // In batch mode, the timers of both clocks wait for the last watermark, which ends a key.
    protected final boolean batch;
    protected long watermark = Long.MIN_VALUE;
    // The watermark of the checkpoint, below which time does not go back.
    protected long restoredWatermark = Long.MIN_VALUE;
    protected boolean firingEventTime;
    // Other threads read it, and may see it late.
    private boolean needsWatermarks;

    protected Timers(OperatorContext<?> context) {
        this.context = context;
        batch = context.config().isBatch();
    }

    /**
     * Must be called before anything is registered. {@code scopeType} is null for an operator that registers only through
     * {@link TimerService}.
     */
    public abstract void start(Target target, @Nullable StoredType<?> scopeType);

    public final void start(Target target) {
        start(target, null);
    }

    public abstract void register(boolean eventTime, long time, Object scope);

    public abstract void delete(boolean eventTime, long time, Object scope);

    /** Fires one clock's timers up to the time, in order, including those that are registered meanwhile. */
    public abstract void fire(boolean eventTime, long upTo) throws Exception;

    public final void advanceWatermark(long time) throws Exception {
        if (time <= restoredWatermark && !batch) {
            return;
        }
        watermark = time;
        fire(true, time);
        if (batch && time == Long.MAX_VALUE) {
            fire(false, time);
        }
    }

    /** Whether a function has had an event-time timer for before the end of the input. Any thread may ask. */
    public final boolean needsWatermarks() {
        return needsWatermarks;
    }

    protected final void noteEventTimer(long time) {
        needsWatermarks |= time != Long.MAX_VALUE;
    }

    /** The clock of the timer that is firing. */
    public final TimeDomain firingDomain() {
        return firingEventTime ? TimeDomain.EVENT_TIME : TimeDomain.PROCESSING_TIME;
    }

    @Override
    public final long currentProcessingTime() {
        return context.mailbox().now();
    }

    @Override
    public final long currentWatermark() {
        return watermark;
    }

    @Override
    public final void registerProcessingTimeTimer(long time) {
        register(false, time, WHOLE_KEY);
    }

    @Override
    public final void registerEventTimeTimer(long time) {
        noteEventTimer(time);
        register(true, time, WHOLE_KEY);
    }

    @Override
    public final void deleteProcessingTimeTimer(long time) {
        delete(false, time, WHOLE_KEY);
    }

    @Override
    public final void deleteEventTimeTimer(long time) {
        delete(true, time, WHOLE_KEY);
    }

    /** Is called for each timer, with its key current. */
    public interface Target {
        void onTimer(boolean eventTime, long time, Object scope) throws Exception;
    }
}
