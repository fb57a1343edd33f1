package dev.headrace.datastream.runtime.operators.fold;

import org.jspecify.annotations.Nullable;

/**
 * An incremental aggregation, as rolling and window operators see it, whether the user wrote a reduce or an aggregate
 * function or chose a built-in one. Implementations are templates.
 */
public interface Fold<IN, ACC, OUT> {
    /** Returns the accumulator with the value added. Null stands for an empty one. The value may be kept and changed. */
    @Nullable
    ACC add(@Nullable ACC accumulator, IN value) throws Exception;

    OUT result(ACC accumulator) throws Exception;
}
