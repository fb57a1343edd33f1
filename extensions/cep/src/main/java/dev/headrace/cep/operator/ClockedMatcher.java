package dev.headrace.cep.operator;

import dev.headrace.cep.nfa.Progress;
import dev.headrace.datastream.spi.operator.Alarm;
import dev.headrace.datastream.spi.operator.KeptTime;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TwoInputOperator;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.spi.support.Times;
import org.jspecify.annotations.Nullable;

/**
 * The time of a {@link PatternOperator}. In processing time the clock runs to its end when the input does, and the last
 * watermark waits for that, as it does for windows.
 */
abstract class ClockedMatcher<T, OUT> extends TwoInputOperator<T, String, OUT> {
    final boolean eventTime;
    private final boolean batch;
    private final @Nullable Alarm alarm;
    private final long restored;
    private boolean holdsLastWatermark;

    /** Events up to this time have been matched. */
    long passed;

    ClockedMatcher(OperatorContext<OUT> context, boolean eventTime) {
        super(context);
        this.eventTime = eventTime;
        batch = context.config().isBatch();
        alarm = eventTime || batch ? null : new Alarm(context, this::onAlarm);
        restored = KeptTime.keep(context, eventTime ? "watermark" : "clock", () -> passed)
                .lowest();
        passed = restored;
    }

    /** Matches the waiting events, and ends the partial matches, up to the time. */
    abstract void advanceTo(long time) throws Exception;

    abstract long nextDue();

    /** A clock that has been set back does not go back here. */
    final long now() {
        return Math.max(context.mailbox().now(), Times.plus(passed, 1));
    }

    final void setAlarm() {
        if (alarm != null) {
            alarm.setFor(nextDue());
        }
    }

    private void onAlarm(long time) throws Exception {
        pass(Math.max(time, passed));
        setAlarm();
    }

    private void pass(long time) throws Exception {
        passed = time;
        advanceTo(time >= Progress.END_OF_TIME ? Long.MAX_VALUE : time);
    }

    @Override
    protected final void processWatermark(long time) throws Exception {
        if (eventTime || (batch && (time == Long.MAX_VALUE || time == Long.MIN_VALUE))) {
            pass(Math.max(time, restored));
        }
        holdsLastWatermark = !eventTime && time == Long.MAX_VALUE;
        if (!holdsLastWatermark) {
            output.watermark(time);
        }
    }

    @Override
    public final void finish() throws Exception {
        if (!eventTime) {
            pass(Long.MAX_VALUE);
        }
        if (holdsLastWatermark) {
            output.watermark(Long.MAX_VALUE);
        }
    }

    @Override
    public final void describe(Vitals vitals) {
        vitals.awaitsEventTime = eventTime;
    }
}
