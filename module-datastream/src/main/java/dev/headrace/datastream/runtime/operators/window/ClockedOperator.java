package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.Alarm;
import dev.headrace.datastream.spi.operator.KeptTime;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.windowing.TimeWindow;
import org.jspecify.annotations.Nullable;

/** An operator whose windows fire at their end, by the watermark or by the clock. It needs no triggers. */
abstract class ClockedOperator<K, IN, ACC, V, OUT> extends WindowOperator<K, IN, ACC, TimeWindow, V, OUT> {
    private final LateRecords<IN> late;
    private final @Nullable Alarm alarm;
    /** Windows whose last millisecond is this or earlier have fired. */
    long passed;

    /** How far {@link #passed} had come in the restored checkpoint. */
    final KeptTime restored;

    ClockedOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, TimeWindow, V> evaluator,
            boolean eventTime,
            LateRecords<IN> late) {
        super(context, keySelector, fold, evaluator, eventTime);
        this.late = late;
        alarm = eventTime || batch ? null : new Alarm(context, this::onAlarm);
        restored = eventTime ? restoredWatermark : KeptTime.keep(context, "processing time", () -> passed);
        passed = restored.lowest();
    }

    @Override
    public void open() throws Exception {
        setAlarm();
    }

    /** Fires the windows after {@link #passed} up to the time, in order. */
    abstract void fireUpTo(long time) throws Exception;

    /** No window fires before this time. */
    abstract long nextDue();

    /** A clock that has been set back does not reopen windows. */
    final long timeOf(long timestamp) {
        return eventTime ? timestamp : Math.max(context.mailbox().now(), passed + 1);
    }

    /** To be called when {@link #nextDue} may have become earlier. */
    final void setAlarm() {
        if (alarm != null) {
            alarm.setFor(nextDue());
        }
    }

    final void addLate(IN value, long timestamp) {
        late.add(context, value, timestamp, passed);
    }

    @Override
    final void onWatermark(long time) throws Exception {
        if (eventTime) {
            pass(time);
        }
    }

    @Override
    final void onEndOfInput() throws Exception {
        pass(Long.MAX_VALUE);
    }

    @Override
    final void onEndOfKey() throws Exception {
        onEndOfInput();
        passed = Long.MIN_VALUE;
    }

    private void onAlarm(long time) throws Exception {
        pass(Math.max(time, passed));
        setAlarm();
    }

    private void pass(long time) throws Exception {
        fireUpTo(time);
        passed = time;
    }
}
