package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.functions.Mergeable;
import dev.headrace.datastream.rich.RichFunction;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.state.CheckpointedFunction;

/**
 * A fold while the job is being built.
 *
 * @param mergeable whether merging partial results, in any order, gives what adding the records in order of arrival does
 * @param rich whether its function has a runtime context, and so may use keyed state
 */
public record FoldPlan<IN, OUT>(Recipe<Fold<IN, ?, OUT>> recipe, boolean mergeable, boolean rich) {
    static <IN, OUT> FoldPlan<IN, OUT> of(Recipe<Fold<IN, ?, OUT>> recipe, Object function) {
        return new FoldPlan<>(recipe, function instanceof Mergeable, mayUseKeyedState(function));
    }

    public static boolean mayUseKeyedState(Object function) {
        return function instanceof RichFunction || function instanceof CheckpointedFunction;
    }
}
