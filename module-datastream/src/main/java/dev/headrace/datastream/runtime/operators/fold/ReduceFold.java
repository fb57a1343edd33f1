package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** A {@link ReduceFunction}: the accumulator is a record, and is itself the result. */
public class ReduceFold<T> implements Fold<T, T, T> {
    private final ReduceFunction<T> function;
    private final TypeInformation<T> type;
    private final TypeSerializer<T> serializer;

    ReduceFold(OperatorContext<?> context, ReduceFunction<T> function, TypeInformation<T> type) {
        this.function = context.manage(function);
        this.type = type;
        serializer = context.serializer(type);
    }

    @Override
    public T add(@Nullable T accumulator, T value) throws Exception {
        return accumulator == null ? value : function.reduce(accumulator, value);
    }

    @Override
    public T merge(T first, T second) throws Exception {
        return function.reduce(first, second);
    }

    @Override
    public T copy(T accumulator) {
        return serializer.copy(accumulator);
    }

    @Override
    public T result(T accumulator) {
        return accumulator;
    }

    @Override
    public StateShape shape() {
        return StateShape.of(type).meaning("reduced");
    }
}
