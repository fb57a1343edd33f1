package dev.headrace.datastream.spi.graph;

import dev.headrace.datastream.connector.PrintSink;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.runtime.operators.source.SourceOperator;
import dev.headrace.datastream.runtime.operators.time.TimestampsOperator;
import dev.headrace.datastream.spi.operator.Operator;
import org.jspecify.annotations.Nullable;

/** An operator of a job that is being executed. Its id is its position in the {@link StreamGraph}. */
public record StreamNode(
        int id,
        String name,
        int parallelism,
        int keyGroups,
        @Nullable String uid,
        Placement placement,
        boolean emitsFreshRecords,
        Blueprint<? extends Operator<?, ?>> operator) {
    /** This subtask's own copy of the source, if the operator is one. */
    public @Nullable Source<?, ?> newSource() {
        return operator.original().template() == SourceOperator.class
                ? (Source<?, ?>) operator.newCopy().arguments().get(0)
                : null;
    }

    public boolean assignsTimestamps() {
        return operator.original().template() == TimestampsOperator.class;
    }

    /** Whether it is a sink that writes to standard output or standard error. */
    public boolean prints() {
        return operator.original().arguments().stream().anyMatch(PrintSink.class::isInstance);
    }
}
