package dev.headrace.datastream.runtime.operators.timer;

import dev.headrace.datastream.process.TimeDomain;
import dev.headrace.datastream.process.TimerService;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * An operator's clocks and timers. A timer is for the current key, a time and a scope, such as a window; there is at
 * most one for each such triple. Subclasses are templates.
 */
public abstract class Timers implements TimerService {
    // The scope of a process function's timers.
    static final Object WHOLE_KEY = true;

    final OperatorContext<?> context;
    // In batch mode, the timers of both clocks wait for the last watermark, which ends a key.
    final boolean batch;
    long watermark = Long.MIN_VALUE;
    // The watermark of the checkpoint, below which time does not go back.
    long restoredWatermark = Long.MIN_VALUE;
    boolean firingEventTime;
    // Other threads read it, and may see it late.
    private boolean needsWatermarks;

    Timers(OperatorContext<?> context) {
        this.context = context;
        batch = context.config().isBatch();
    }

    /** Clocks only. */
    public static Recipe<Timers> unkeyed() {
        return Recipe.of(NoTimers.class);
    }

    public static Recipe<Timers> keyed(TypeInformation<?> keyType) {
        return Recipe.of(KeyedTimers.class, keyType);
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

    final void noteEventTimer(long time) {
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
