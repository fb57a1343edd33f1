package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.windowing.GlobalWindow;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/** The global window, fired once for each key when the input ends. */
public class EndOfInputOperator<K, IN, ACC, V, OUT> extends WindowOperator<K, IN, ACC, GlobalWindow, V, OUT>
        implements KeyTable.Rewriter<K, ACC> {
    private final KeyTable<K, ACC> accumulators;

    EndOfInputOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            TypeInformation<K> keyType,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, GlobalWindow, V> evaluator) {
        super(context, keySelector, fold, evaluator, false);
        accumulators = context.state().table("windows", keyType, fold.shape().meaning(Meanings.WHOLE_INPUT));
    }

    @Override
    protected void process(IN value, long timestamp) throws Exception {
        K key = KeyGroups.requireKey(keySelector.getKey(value));
        ACC sofar = accumulators.seek(key);
        accumulators.set(fold.add(sofar, value));
    }

    @Override
    void onEndOfInput() throws Exception {
        accumulators.rewrite(this);
    }

    @Override
    public @Nullable ACC rewritten(K key, ACC accumulator) throws Exception {
        evaluator.fire(key, GlobalWindow.get(), fold.result(accumulator));
        evaluator.clear(key, GlobalWindow.get());
        return null;
    }
}
