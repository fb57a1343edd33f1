package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import org.jspecify.annotations.Nullable;

/** A {@link ReduceFunction}: the accumulator is a record, and is itself the result. */
public final class ReduceFold<T> implements Fold<T, T, T> {
    private final ReduceFunction<T> function;

    ReduceFold(OperatorContext<?> context, ReduceFunction<T> function) {
        this.function = context.manage(function);
    }

    public static <T> Recipe<Fold<T, ?, T>> recipe(ReduceFunction<T> function) {
        return Recipe.of(ReduceFold.class, function);
    }

    @Override
    public T add(@Nullable T accumulator, T value) throws Exception {
        return accumulator == null ? value : function.reduce(accumulator, value);
    }

    @Override
    public T result(T accumulator) {
        return accumulator;
    }
}
