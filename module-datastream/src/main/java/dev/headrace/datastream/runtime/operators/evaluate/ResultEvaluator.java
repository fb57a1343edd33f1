package dev.headrace.datastream.runtime.operators.evaluate;

import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.windowing.Window;

/** Emits the result of a reduce or an aggregate as it is. */
public final class ResultEvaluator<K, W extends Window, V> implements WindowEvaluator<K, W, V> {
    private final Output<V> output;

    ResultEvaluator(OperatorContext<V> context) {
        output = context.output();
    }

    public static <K, W extends Window, V> Recipe<WindowEvaluator<K, W, V>> recipe() {
        return Recipe.of(ResultEvaluator.class);
    }

    @Override
    public void fire(K key, W window, V contents) {
        if (contents instanceof Long number) {
            output.collectLong(number, window.maxTimestamp());
        } else {
            output.collect(contents, window.maxTimestamp());
        }
    }
}
