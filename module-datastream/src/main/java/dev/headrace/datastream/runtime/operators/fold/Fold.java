package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.state.StateShape;
import org.jspecify.annotations.Nullable;

/**
 * An incremental aggregation, as rolling and window operators see it, whether the user wrote a reduce or an aggregate
 * function, chose a built-in one, or wants all the records. Implementations are templates.
 */
public interface Fold<IN, ACC, OUT> {
    /** Returns the accumulator with the value added. Null stands for an empty one. The value may be kept and changed. */
    @Nullable
    ACC add(@Nullable ACC accumulator, IN value) throws Exception;

    /** The same where the timestamp is at hand, which only a fold for an evictor needs. */
    default @Nullable ACC add(@Nullable ACC accumulator, IN value, long timestamp) throws Exception {
        return add(accumulator, value);
    }

    /** Whether one value may be added to several accumulators, because nothing will change it. */
    default boolean sharesValues() {
        return false;
    }

    /** Returns the two as one. It may keep and change both. */
    ACC merge(ACC first, ACC second) throws Exception;

    /** As {@link #merge}, but {@code other} stays as it is and may be used on. */
    default ACC absorb(ACC accumulator, ACC other) throws Exception {
        return merge(accumulator, copy(other));
    }

    ACC copy(ACC accumulator);

    /** The accumulator of no records, if that has a result. */
    default @Nullable ACC empty() {
        return null;
    }

    /** Whether whoever was given the result has taken everything out of it, as an evictor can. */
    default boolean isEmptied(ACC accumulator) {
        return false;
    }

    /** It may be, or be part of, the accumulator. */
    OUT result(ACC accumulator) throws Exception;

    /** Hands the result on. */
    default void emit(ACC accumulator, Output<OUT> output, long timestamp) throws Exception {
        output.collect(result(accumulator), timestamp);
    }

    StateShape shape();
}
