package dev.headrace.datastream.spi.graph;

import dev.headrace.datastream.connector.PrintSink;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import java.io.Serializable;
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
        Blueprint<OperatorPlan<?, ?>> operator)
        implements Serializable {
    /** To look at. It holds the user's own objects, which must not be run. */
    public OperatorPlan<?, ?> plan() {
        return operator.original();
    }

    /** This subtask's own copy of the source, if the operator is one. */
    public @Nullable Source<?, ?> newSource() {
        return plan() instanceof OperatorPlan.Read<?> ? ((OperatorPlan.Read<?>) operator.newCopy()).source() : null;
    }

    public boolean assignsTimestamps() {
        return plan() instanceof OperatorPlan.AssignTime<?>;
    }

    /** Whether it is a sink that writes to standard output or standard error. */
    public boolean prints() {
        return plan() instanceof OperatorPlan.Write<?> write && write.sink() instanceof PrintSink<?>;
    }

    public StreamNode withPlan(OperatorPlan<?, ?> plan) {
        return new StreamNode(
                id, name, parallelism, keyGroups, uid, placement, emitsFreshRecords, new Blueprint<>(plan, name));
    }

    public StreamNode placed(int newParallelism, Placement newPlacement) {
        return new StreamNode(id, name, newParallelism, keyGroups, uid, newPlacement, emitsFreshRecords, operator);
    }
}
