package dev.headrace.flink.task;

import dev.headrace.flink.plan.Shipment;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.CoordinatedOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;

/** Makes the Flink operator that runs one chain, whatever operators that has. */
public class ChainFactory extends AbstractStreamOperatorFactory<Object> {
    private static final long serialVersionUID = 1L;

    private final Shipment plan;
    private final int head;

    public static ChainFactory of(Shipment job, int head) {
        return head == Shipment.STEWARD ? new WithSteward(job) : new ChainFactory(job, head);
    }

    private ChainFactory(Shipment job, int head) {
        this.head = head;
        plan = job.forChain(head);
        chainingStrategy = isSource() ? ChainingStrategy.ALWAYS : ChainingStrategy.HEAD;
    }

    private boolean isSource() {
        return plan.inputsOf(head).isEmpty();
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T extends StreamOperator<Object>> T createStreamOperator(StreamOperatorParameters<Object> parameters) {
        if (isSource()) {
            return (T) new SourceChain(parameters, plan, head);
        }
        return (T)
                (plan.config().isBatch()
                        ? new BatchChain(parameters, plan, head)
                        : new ExchangeChain(parameters, plan, head));
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader loader) {
        if (isSource()) {
            return SourceChain.class;
        }
        return plan.config().isBatch() ? BatchChain.class : ExchangeChain.class;
    }

    private static final class WithSteward extends ChainFactory implements CoordinatedOperatorFactory<Object> {
        private static final long serialVersionUID = 1L;

        private final long timeoutMillis;

        WithSteward(Shipment job) {
            super(job, Shipment.STEWARD);
            timeoutMillis = job.config().getCheckpointConfig().getCheckpointTimeout();
        }

        @Override
        public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID id) {
            return new JobSteward.Maker(id, timeoutMillis);
        }
    }
}
