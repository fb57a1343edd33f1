package dev.headrace.flink.plan;

import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.runner.CollectedStream;
import dev.headrace.flink.connectors.NativeSink;
import dev.headrace.flink.connectors.NativeSource;

/** What becomes of an operator on Flink. */
public enum Role {
    OPERATOR,
    SOURCE,
    NATIVE_SOURCE,
    NATIVE_SINK,
    /** Its records go to the client. */
    COLLECT;

    static Role of(OperatorPlan<?, ?> plan) {
        if (plan instanceof OperatorPlan.Read<?> read) {
            return read.source() instanceof NativeSource<?> ? NATIVE_SOURCE : SOURCE;
        }
        if (plan instanceof OperatorPlan.Write<?> write && write.sink() instanceof NativeSink<?>) {
            return NATIVE_SINK;
        }
        return plan instanceof OperatorPlan.Custom<?, ?> custom && custom.factory() instanceof CollectedStream
                ? COLLECT
                : OPERATOR;
    }

    /** Whether our own operator runs in a TaskManager, rather than something in its place. */
    public boolean isHosted() {
        return this == OPERATOR || this == SOURCE;
    }
}
