package dev.headrace.datastream.runtime.operators.evaluate;

import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.windowing.Window;

/** Emits the result of a reduce or an aggregate as it is. */
public class ResultEvaluator<K, W extends Window, V> implements WindowEvaluator<K, W, V> {
    private final Output<V> output;

    ResultEvaluator(OperatorContext<V> context) {
        output = context.output();
    }

    @Override
    public void fire(K key, W window, V contents) {
        output.collect(contents, window.maxTimestamp());
    }
}
