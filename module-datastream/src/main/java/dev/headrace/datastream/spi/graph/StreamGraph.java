package dev.headrace.datastream.spi.graph;

import dev.headrace.datastream.config.ExecutionConfig;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A job as operators and edges, which every host reads. Nodes are in an order in which every edge leads forward. */
public final class StreamGraph implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String jobName;
    private final ExecutionConfig config;
    private final List<StreamNode> nodes;
    private final List<StreamEdge> edges;

    private final List<List<StreamEdge>> inputsByNode = new ArrayList<>();
    private final List<List<StreamEdge>> outputsByNode = new ArrayList<>();
    private @Nullable List<Twins> twins;

    /** The ids of nodes and of edges are their positions. */
    public StreamGraph(String jobName, ExecutionConfig config, List<StreamNode> nodes, List<StreamEdge> edges) {
        this.jobName = jobName;
        this.config = config;
        this.nodes = List.copyOf(nodes);
        this.edges = List.copyOf(edges);
        for (int id = 0; id < nodes.size(); id++) {
            inputsByNode.add(new ArrayList<>());
            outputsByNode.add(new ArrayList<>());
        }
        for (StreamEdge edge : edges) {
            outputsByNode.get(edge.producer().id()).add(edge);
            inputsByNode.get(edge.consumer().id()).add(edge);
        }
    }

    /**
     * Runs a rewrite pass, which gives each node's replacement. Ids stay, and so does what the operators are known by among
     * their {@linkplain #twins twins}. An edge that went forward rescales if its ends no longer have one parallelism.
     */
    public StreamGraph rewritten(ExecutionConfig settings, UnaryOperator<StreamNode> pass) {
        List<StreamNode> replaced = nodes.stream().map(pass).toList();
        List<StreamEdge> joined = edges.stream()
                .map(edge -> edge.between(
                        replaced.get(edge.producer().id()),
                        replaced.get(edge.consumer().id())))
                .toList();
        StreamGraph graph = new StreamGraph(jobName, settings, replaced, joined);
        graph.twins = twins();
        return graph;
    }

    public String jobName() {
        return jobName;
    }

    public ExecutionConfig config() {
        return config;
    }

    public List<StreamNode> nodes() {
        return nodes;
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
}
