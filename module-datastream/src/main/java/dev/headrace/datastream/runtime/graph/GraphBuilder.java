package dev.headrace.datastream.runtime.graph;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.graph.Blueprint;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Freezes and checks the steps that a program has described. */
public final class GraphBuilder {
    private final ExecutionConfig config;
    private final List<StreamNode> nodes = new ArrayList<>();
    private final List<StreamEdge> edges = new ArrayList<>();
    private final Set<String> uids = new HashSet<>();

    private GraphBuilder(ExecutionConfig config) {
        this.config = config;
    }

    /** The graph of the given steps and everything upstream of them. */
    public static StreamGraph build(String jobName, ExecutionConfig config, Collection<Transformation<?>> steps) {
        GraphBuilder builder = new GraphBuilder(config.copy());
        builder.addAll(steps);
        if (config.getRuntimeMode() != RuntimeExecutionMode.STREAMING) {
            builder.config.setRuntimeMode(builder.settleMode());
        }
        return new StreamGraph(jobName, builder.config, builder.nodes, builder.edges);
    }

    private void addAll(Collection<Transformation<?>> steps) {
        Map<Transformation<?>, StreamNode> nodeByStep = new HashMap<>();
        for (Transformation<?> step : withUpstream(steps)) {
            StreamNode node = addNode(step, slotSharingGroup(step, nodeByStep));
            nodeByStep.put(step, node);
            for (Transformation.Input input : step.inputs()) {
                addEdge(input, requireNonNull(nodeByStep.get(input.producer())), node);
            }
        }
    }

    private RuntimeExecutionMode settleMode() {
        for (StreamNode node : nodes) {
            Source<?, ?> source = node.newSource();
            if (source != null && source.getBoundedness() != Boundedness.BOUNDED) {
                if (config.isBatch()) {
                    throw new InvalidProgramException(
                            "Source \"%s\" is unbounded, so it cannot run in BATCH mode. Use STREAMING or AUTOMATIC."
                                    .formatted(node.name()));
                }
                return RuntimeExecutionMode.STREAMING;
            }
        }
        return RuntimeExecutionMode.BATCH;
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

    /** The step's own group, or else the one that all its inputs are in. */
    private static String slotSharingGroup(Transformation<?> step, Map<Transformation<?>, StreamNode> nodeByStep) {
        if (step.placement().slotSharingGroup() != null) {
            return step.placement().slotSharingGroup();
        }
        Set<String> groups = new HashSet<>();
        for (Transformation.Input input : step.inputs()) {
            groups.add(
                    requireNonNull(nodeByStep.get(input.producer())).placement().slotSharingGroup());
        }
        return groups.size() == 1 ? groups.iterator().next() : "default";
    }

    private StreamNode addNode(Transformation<?> step, String slotSharingGroup) {
        if (step.uid() != null && !uids.add(step.uid())) {
            throw new InvalidProgramException(
                    "Operator \"%s\" has the uid \"%s\", which another has too. Give each its own."
                            .formatted(step.name(), step.uid()));
        }
        int chosen = step.maxParallelism() > 0 ? step.maxParallelism() : config.getMaxParallelism();
        int keyGroups = chosen > 0 ? chosen : KeyGroups.defaultCount(step.parallelism());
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
                step.uid(),
                step.placement().inGroup(slotSharingGroup),
                step.emitsFreshRecords(),
                new Blueprint<>(step.operator(), step.name()));
        nodes.add(node);
        return node;
    }

    private void addEdge(Transformation.Input input, StreamNode producer, StreamNode consumer) {
        TypeInformation<?> type = input.type();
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
        } else if (partitioning.kind() == Partitioning.Kind.FORWARD
                && producer.parallelism() != consumer.parallelism()) {
            throw new InvalidProgramException(
                    "Records cannot go forward from \"%s\", with parallelism %d, to \"%s\", with %d. Use rescale() or rebalance()."
                            .formatted(
                                    producer.name(), producer.parallelism(), consumer.name(), consumer.parallelism()));
        }
        edges.add(new StreamEdge(
                edges.size(),
                producer,
                consumer,
                input.side(),
                input.second(),
                type,
                partitioning.kind(),
                new Blueprint<>(partitioning, consumer.name())));
    }
}
