package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.KeptTime;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.windowing.Window;

/**
 * What all window operators share. Windows that the watermark does not end are fired when the input does, and the last
 * watermark waits for that, or their results would be late downstream.
 */
abstract class WindowOperator<K, IN, ACC, W extends Window, V, OUT> extends Operator<IN, OUT> {
    final KeySelector<IN, K> keySelector;
    final Fold<IN, ACC, V> fold;
    final WindowEvaluator<K, W, V> evaluator;
    final boolean eventTime;
    final boolean batch;
    final KeptTime restoredWatermark;
    private long watermark;
    private boolean holdsLastWatermark;

    WindowOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, W, V> evaluator,
            boolean eventTime) {
        super(context);
        this.keySelector = keySelector;
        this.fold = fold;
        this.evaluator = evaluator;
        this.eventTime = eventTime;
        batch = context.config().isBatch();
        restoredWatermark = KeptTime.keep(context, "watermark", () -> watermark);
        watermark = restoredWatermark.lowest();
        evaluator.watermark(watermark);
    }

    void onWatermark(long time) throws Exception {}

    /** Fires the windows that are still open. Not called in event time, where the last watermark does that. */
    void onEndOfInput() throws Exception {}

    /** The same in batch mode, where other keys follow. */
    void onEndOfKey() throws Exception {
        onEndOfInput();
    }

    @Override
    protected final void processWatermark(long time) throws Exception {
        watermark = Math.max(time, restoredWatermark.lowest());
        evaluator.watermark(watermark);
        onWatermark(watermark);
        if (batch && !eventTime && time == Long.MAX_VALUE) {
            onEndOfKey();
        }
        holdsLastWatermark = !eventTime && time == Long.MAX_VALUE;
        if (!holdsLastWatermark) {
            output.watermark(time);
        }
    }

    @Override
    public final void finish() throws Exception {
        if (!eventTime) {
            onEndOfInput();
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
