package dev.headrace.datastream.spi.operator;

import java.io.Serializable;

/**
 * Describes an operator of your own, and makes it in each subtask. It travels with the job, and each subtask gets its own
 * copy, as of a function.
 */
@FunctionalInterface
public interface OperatorFactory<IN, OUT> extends Serializable {
    /** For two inputs it must give a {@link TwoInputOperator}. */
    Operator<IN, OUT> create(OperatorContext<OUT> context) throws Exception;

    /**
     * Whether, behind {@code keyBy}, each record's key is made current before the operator gets the record. Keyed state and
     * timers need that; an operator that only seeks keys in tables of its own can spare the work.
     */
    default boolean needsCurrentKey() {
        return true;
    }
}
