package dev.headrace.datastream.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;

/** Describes a {@link ReducingState}. Its function is never opened, so it must not need a runtime context. */
public class ReducingStateDescriptor<T> extends StateDescriptor<ReducingState<T>, T> {
    private static final long serialVersionUID = 1L;

    private final ReduceFunction<T> function;

    public ReducingStateDescriptor(String name, ReduceFunction<T> function, Class<T> type) {
        this(name, function, TypeInformation.of(type));
    }

    public ReducingStateDescriptor(String name, ReduceFunction<T> function, TypeInformation<T> type) {
        super(name, StoredType.of(type));
        this.function = requireNonNull(function, "function");
    }

    public ReducingStateDescriptor(String name, ReduceFunction<T> function, TypeSerializer<T> serializer) {
        super(name, StoredType.of(serializer));
        this.function = requireNonNull(function, "function");
    }

    public final ReduceFunction<T> getReduceFunction() {
        return function;
    }
}
