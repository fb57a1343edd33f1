package dev.headrace.datastream.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;

/** Describes an {@link AggregatingState} by the type of its accumulator. Its function is never opened. */
public class AggregatingStateDescriptor<IN, ACC, OUT> extends StateDescriptor<AggregatingState<IN, OUT>, ACC> {
    private static final long serialVersionUID = 1L;

    private final AggregateFunction<IN, ACC, OUT> function;

    public AggregatingStateDescriptor(String name, AggregateFunction<IN, ACC, OUT> function, Class<ACC> type) {
        this(name, function, TypeInformation.of(type));
    }

    public AggregatingStateDescriptor(
            String name, AggregateFunction<IN, ACC, OUT> function, TypeInformation<ACC> type) {
        super(name, StoredType.of(type));
        this.function = requireNonNull(function, "function");
    }

    public AggregatingStateDescriptor(
            String name, AggregateFunction<IN, ACC, OUT> function, TypeSerializer<ACC> serializer) {
        super(name, StoredType.of(serializer));
        this.function = requireNonNull(function, "function");
    }

    public final AggregateFunction<IN, ACC, OUT> getAggregateFunction() {
        return function;
    }
}
