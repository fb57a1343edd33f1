package dev.headrace.datastream.spi.graph;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.routing.Partitioning;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A job as operators and edges, frozen and checked. Nodes are in an order in which every edge leads forward. */
public final class StreamGraph {
    private final String jobName;
    private final ExecutionConfig config;
    private final List<StreamNode> nodes = new ArrayList<>();
    private final List<StreamEdge> edges = new ArrayList<>();
    private final Set<String> uids = new HashSet<>();
    private final List<List<StreamEdge>> inputsByNode = new ArrayList<>();
    private final List<List<StreamEdge>> outputsByNode = new ArrayList<>();
    private @Nullable List<Twins> twins;

    /** The graph of the given steps and everything upstream of them. */
    public StreamGraph(String jobName, ExecutionConfig config, Collection<Transformation<?>> steps) {
        this.jobName = jobName;
        this.config = config.copy();
        Map<Transformation<?>, StreamNode> nodeByStep = new HashMap<>();
        for (Transformation<?> step : withUpstream(steps)) {
            StreamNode node = addNode(step, slotSharingGroup(step, nodeByStep));
            nodeByStep.put(step, node);
            for (Transformation.Input input : step.inputs()) {
                addEdge(input, requireNonNull(nodeByStep.get(input.producer())), node);
            }
        }
        if (config.getRuntimeMode() != RuntimeExecutionMode.STREAMING) {
            this.config.setRuntimeMode(settleMode());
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
        inputsByNode.add(new ArrayList<>());
        outputsByNode.add(new ArrayList<>());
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
        StreamEdge edge = new StreamEdge(
                edges.size(),
                producer,
                consumer,
                input.side(),
                input.second(),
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

    /** The sources upstream of the node, in the graph's order. */
    public List<StreamNode> sourcesOf(StreamNode node) {
        BitSet reached = new BitSet();
        reached.set(node.id());
        for (int id = node.id(); id >= 0; id = reached.previousSetBit(id - 1)) {
            inputsByNode.get(id).forEach(edge -> reached.set(edge.producer().id()));
        }
        return reached.stream()
                .filter(id -> inputsByNode.get(id).isEmpty())
                .mapToObj(nodes::get)
                .toList();
    }

    /** For each operator. It reads the functions' class files, so it is worked out only when a checkpoint needs it. */
    public synchronized List<Twins> twins() {
        if (twins == null) {
            twins = Twins.allOf(this);
        }
        return twins;
    }

    /** For a graph that was built again from only some of its functions: takes what the whole one said. */
    public synchronized StreamGraph withTwins(List<Twins> known) {
        twins = known;
        return this;
    }
}
