package dev.headrace.flink.task;

import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.flink.plan.Shipment;
import java.util.BitSet;
import java.util.List;
import org.apache.flink.streaming.api.operators.InputSelectable;
import org.apache.flink.streaming.api.operators.InputSelection;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;

/** In batch mode, broadcasts are read first. Flink takes no checkpoints of an operator that may choose its input. */
final class BatchChain extends ExchangeChain implements InputSelectable {
    private static final long serialVersionUID = 1L;

    private final BitSet openBroadcasts = new BitSet();

    BatchChain(StreamOperatorParameters<Object> parameters, Shipment plan, int head) {
        super(parameters, plan, head);
        List<StreamEdge> inputs = plan.inputsOf(head);
        for (int i = 0; i < inputs.size(); i++) {
            openBroadcasts.set(i + 1, inputs.get(i).partitioning() == Partitioning.Kind.BROADCAST);
        }
    }

    @Override
    public InputSelection nextSelection() {
        return openBroadcasts.isEmpty()
                ? InputSelection.ALL
                : new InputSelection.Builder()
                        .select(openBroadcasts.nextSetBit(0))
                        .build();
    }

    @Override
    public void endInput(int inputId) {
        openBroadcasts.clear(inputId);
        super.endInput(inputId);
    }
}
