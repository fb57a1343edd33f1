package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.windowing.GlobalWindow;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;

/** Tumbling count windows, for functions that keep no state in the window. */
public class CountOperator<K, IN, ACC, V, OUT> extends WindowOperator<K, IN, ACC, GlobalWindow, V, OUT> {
    private final long size;
    private final TypeSerializer<K> keySerializer;
    private final KeyTable<K, Counted<ACC>> windows;

    CountOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            TypeInformation<K> keyType,
            long size,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, GlobalWindow, V> evaluator) {
        super(context, keySelector, fold, evaluator, false);
        this.size = size;
        keySerializer = context.serializer(keyType);
        StateShape shape = StateShape.of(new CountedLayout(), fold.shape()).meaning(Meanings.ofCount(size));
        windows = context.state().table("windows", keyType, shape);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    protected void process(IN value, long timestamp) throws Exception {
        K key = KeyGroups.requireKey(keySelector.getKey(value));
        Counted<ACC> found = windows.seek(key);
        Counted<ACC> window = found == null ? new Counted<>() : found;
        if (++window.count == size) {
            fire(window, value);
            return;
        }
        ACC accumulator = fold.add(window.accumulator, value);
        if (accumulator != window.accumulator) {
            window.accumulator = accumulator;
        }
        windows.set(window);
    }

    private void fire(Counted<ACC> window, IN last) throws Exception {
        K key = keySerializer.copy(keySelector.getKey(last));
        ACC accumulator = fold.add(window.accumulator, last);
        windows.set(null);
        if (accumulator != null) {
            evaluator.fire(key, GlobalWindow.get(), fold.result(accumulator));
        }
    }
}
