package dev.headrace.datastream.runtime.operators.fold;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** An {@link AggregateFunction}. */
public class AggregateFold<IN, ACC, OUT> implements Fold<IN, ACC, OUT> {
    private final OperatorContext<?> context;
    private final AggregateFunction<IN, ACC, OUT> function;
    private final TypeInformation<ACC> accumulatorType;
    // Made when first needed, since few windows copy their accumulators.
    private @Nullable TypeSerializer<ACC> serializer;

    AggregateFold(
            OperatorContext<?> context,
            AggregateFunction<IN, ACC, OUT> function,
            TypeInformation<ACC> accumulatorType) {
        this.context = context;
        this.function = context.manage(function);
        this.accumulatorType = accumulatorType;
    }

    @Override
    public ACC add(@Nullable ACC accumulator, IN value) {
        return function.add(value, accumulator == null ? function.createAccumulator() : accumulator);
    }

    @Override
    public ACC merge(ACC first, ACC second) {
        return requireNonNull(
                function.merge(first, second),
                "AggregateFunction.merge returned null. Implement it: sessions need it, as does a Mergeable function.");
    }

    @Override
    public ACC copy(ACC accumulator) {
        if (serializer == null) {
            serializer = context.serializer(accumulatorType);
        }
        return serializer.copy(accumulator);
    }

    @Override
    public ACC empty() {
        return function.createAccumulator();
    }

    @Override
    public OUT result(ACC accumulator) {
        return function.getResult(accumulator);
    }

    @Override
    public StateShape shape() {
        return StateShape.of(accumulatorType).meaning("aggregated");
    }
}
