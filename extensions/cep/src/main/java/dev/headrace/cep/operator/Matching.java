package dev.headrace.cep.operator;

import dev.headrace.cep.nfa.Progress;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.StateShape;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a {@link PatternOperator} does with each key's events once they are in order: one pattern, or many rules. */
public interface Matching<T, P extends Progress> {
    StateShape shape(StateShape events);

    P newProgress();

    void offer(P progress, T event, long time) throws Exception;

    void passTime(P progress, long time) throws Exception;

    /** Restored state can be read from now on. */
    default void open() throws Exception {}

    /** A record of the second input. Events before {@code earliest} have been matched without it. */
    default void change(@Nullable String rule, long timestamp, long earliest) throws Exception {
        throw new IllegalStateException("The operator has one input.");
    }

    /** Every key has come this far. */
    default void timePassed(long time) throws Exception {}

    /** The part of a job's description from which each subtask makes its matching. */
    interface Plan<T, OUT> extends Serializable {
        Matching<T, ?> create(OperatorContext<OUT> context, Intake<?, T> intake, Results<OUT> results) throws Exception;
    }
}
