package dev.headrace.datastream.runtime.graph;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.routing.Partitioning;
import dev.headrace.datastream.runtime.state.KeyGroups;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A job as operators and edges, frozen and checked. Nodes are in an order in which every edge leads forward. */
public final class StreamGraph {
    private final String jobName;
    private final ExecutionConfig config;
    private final List<StreamNode> nodes = new ArrayList<>();
    private final List<StreamEdge> edges = new ArrayList<>();
    private final List<List<StreamEdge>> inputsByNode = new ArrayList<>();
    private final List<List<StreamEdge>> outputsByNode = new ArrayList<>();

    /** The graph of the given steps and everything upstream of them. */
    public StreamGraph(String jobName, ExecutionConfig config, Collection<Transformation<?>> steps) {
        this.jobName = jobName;
        this.config = config.copy();
        Map<Transformation<?>, StreamNode> nodeByStep = new HashMap<>();
        for (Transformation<?> step : withUpstream(steps)) {
            StreamNode node = addNode(step);
            nodeByStep.put(step, node);
            for (Transformation.Input input : step.inputs()) {
                addEdge(input, requireNonNull(nodeByStep.get(input.producer())), node);
            }
        }
    }

    private static Collection<Transformation<?>> withUpstream(Collection<Transformation<?>> steps) {
        Map<Integer, Transformation<?>> byId = new TreeMap<>();
        Deque<Transformation<?>> pending = new ArrayDeque<>(steps);
        while (!pending.isEmpty()) {
            Transformation<?> step = pending.pop();
            if (byId.put(step.id(), step) == null) {
                for (Transformation.Input input : step.inputs()) {
                    pending.push(input.producer());
                }
            }
        }
        return byId.values();
    }

    private StreamNode addNode(Transformation<?> step) {
        int keyGroups = config.getMaxParallelism() > 0
                ? config.getMaxParallelism()
                : KeyGroups.defaultCount(step.parallelism());
        if (step.parallelism() > keyGroups) {
            throw new InvalidProgramException(
                    "Operator \"%s\" has parallelism %d, above the maximum of %d. Raise it with setMaxParallelism."
                            .formatted(step.name(), step.parallelism(), keyGroups));
        }
        StreamNode node = new StreamNode(
                nodes.size(),
                step.name(),
                step.parallelism(),
                keyGroups,
                step.emitsFreshRecords(),
                new Blueprint<>(step.operator(), step.name()));
        nodes.add(node);
        inputsByNode.add(new ArrayList<>());
        outputsByNode.add(new ArrayList<>());
        return node;
    }

    private void addEdge(Transformation.Input input, StreamNode producer, StreamNode consumer) {
        TypeInformation<?> type = input.producer().outputType();
        try {
            config.serializerFor(type);
        } catch (InvalidTypesException e) {
            throw new InvalidTypesException(
                    "The output of operator \"" + producer.name() + "\" is unusable. " + e.getMessage(), e);
        }
        Partitioning partitioning = input.partitioning();
        if (partitioning == null) {
            partitioning =
                    producer.parallelism() == consumer.parallelism() ? Partitioning.FORWARD : Partitioning.REBALANCE;
        }
        StreamEdge edge = new StreamEdge(
                edges.size(),
                producer,
                consumer,
                type,
                partitioning.kind(),
                new Blueprint<>(partitioning.router(), consumer.name()));
        edges.add(edge);
        outputsByNode.get(producer.id()).add(edge);
        inputsByNode.get(consumer.id()).add(edge);
    }

    public String jobName() {
        return jobName;
    }

    public ExecutionConfig config() {
        return config;
    }

    public List<StreamNode> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    public List<StreamEdge> inputsOf(StreamNode node) {
        return Collections.unmodifiableList(inputsByNode.get(node.id()));
    }

    public List<StreamEdge> outputsOf(StreamNode node) {
        return Collections.unmodifiableList(outputsByNode.get(node.id()));
    }
}
