package dev.headrace.datastream.spi.graph;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.plan.Partitioning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A job as chains and the exchanges between them. This is what a host is given to run. */
public final class JobGraph {
    // Each operator costs a few stack frames per record.
    private static final int LONGEST_CHAIN = 128;

    private final StreamGraph streams;
    private final Map<Integer, JobVertex> vertexByHead = new LinkedHashMap<>();
    private final int[] depthInChain;

    public JobGraph(StreamGraph streams) {
        this.streams = streams;
        depthInChain = new int[streams.nodes().size()];
        List<List<StreamNode>> chains = new ArrayList<>();
        List<List<StreamNode>> chainByNode = new ArrayList<>();
        for (StreamNode node : streams.nodes()) {
            List<StreamEdge> inputs = streams.inputsOf(node);
            List<StreamNode> chain;
            if (inputs.size() == 1 && canChain(inputs.get(0))) {
                int producer = inputs.get(0).producer().id();
                chain = chainByNode.get(producer);
                depthInChain[node.id()] = depthInChain[producer] + 1;
            } else {
                chain = new ArrayList<>();
                chains.add(chain);
            }
            chain.add(node);
            chainByNode.add(chain);
        }
        for (List<StreamNode> chain : chains) {
            vertexByHead.put(chain.get(0).id(), newVertex(chain));
        }
    }

    /** With one producer and one consumer, any partitioning amounts to forwarding. */
    private boolean canChain(StreamEdge edge) {
        int parallelism = edge.producer().parallelism();
        Placement before = edge.producer().placement();
        Placement after = edge.consumer().placement();
        return streams.config().isChainingEnabled()
                && !isSortedByKey(edge)
                && before.mayLeadChain()
                && after.mayJoinChain()
                && Objects.equals(before.slotSharingGroup(), after.slotSharingGroup())
                && parallelism == edge.consumer().parallelism()
                && (parallelism == 1 || edge.partitioning() == Partitioning.Kind.FORWARD)
                && depthInChain[edge.producer().id()] < LONGEST_CHAIN;
    }

    private JobVertex newVertex(List<StreamNode> chain) {
        List<StreamEdge> inputs = streams.inputsOf(chain.get(0));
        List<StreamEdge> outputs = new ArrayList<>();
        StringBuilder signature =
                new StringBuilder(streams.config().getRuntimeMode().name());
        for (StreamEdge input : inputs) {
            signature.append(input.type());
        }
        for (StreamNode node : chain) {
            node.plan().addCodeKey(signature);
            for (StreamEdge edge : streams.outputsOf(node)) {
                signature.append(edge.type());
                if (!isChained(edge)) {
                    outputs.add(edge);
                    edge.router().original().addCodeKey(signature);
                }
            }
        }
        return new JobVertex(List.copyOf(chain), inputs, List.copyOf(outputs), signature.toString());
    }

    public StreamGraph streams() {
        return streams;
    }

    public List<JobVertex> vertices() {
        return List.copyOf(vertexByHead.values());
    }

    /** The chain that has the operator. */
    public JobVertex vertexOf(int operator) {
        int head = operator;
        while (depthInChain[head] > 0) {
            head = streams.inputsOf(streams.nodes().get(head)).get(0).producer().id();
        }
        return requireNonNull(vertexByHead.get(head));
    }

    /** Whether the edge's records must all be gathered, and handed to the consumer one key at a time. */
    public boolean isSortedByKey(StreamEdge edge) {
        return streams.config().isBatch() && edge.isKeyed();
    }

    public boolean isSortedByKey(JobVertex vertex) {
        for (StreamEdge edge : vertex.inputs()) {
            if (isSortedByKey(edge)) {
                return true;
            }
        }
        return false;
    }

    public boolean isChained(StreamEdge edge) {
        return depthInChain[edge.consumer().id()] > 0;
    }
}
