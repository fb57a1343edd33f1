package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import java.util.Map;

/** An operator outside any chain. It is never opened and gets no record: it is made to learn what state it asks for. */
public final class LoneOperator implements AutoCloseable {
    private final ChainedOperator operator;

    public LoneOperator(StreamNode node, StreamGraph graph, ChainContext host) {
        Outputs nowhere = new Outputs(new NoOutput<>(), Map.of());
        operator = new ChainedOperator(node, graph, host, nowhere, new Specializer("alone " + node.name()));
    }

    public StateBackend state() {
        return operator.state();
    }

    public void openFunctions() {
        try {
            operator.openFunctions();
        } catch (Exception e) {
            throw operator.failure(e);
        }
    }

    @Override
    public void close() {
        try {
            operator.close();
        } catch (Exception e) {
            throw operator.failure(e);
        }
    }
}
