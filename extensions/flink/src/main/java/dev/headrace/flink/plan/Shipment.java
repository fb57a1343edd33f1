package dev.headrace.flink.plan;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.host.MatchedSavepoint;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.plan.Partitioning;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A job's graph, rewritten for Flink, and what Flink's side must know beside it. The client and every subtask build the same
 * chains from it.
 *
 * @param roles by operator
 * @param uids by operator, those under which Flink stores their state
 * @param start null unless the job starts from a savepoint that was taken embedded
 */
public record Shipment(
        StreamGraph graph,
        List<Role> roles,
        List<String> uids,
        @Nullable MatchedSavepoint start) implements Serializable {
    /**
     * The operator whose chain has the job's steward: the first source. Flink stores a state for each coordinator, so it goes
     * where a savepoint has state anyway.
     */
    public static final int STEWARD = 0;

    /** Follows an operator's uid in that of the Flink operator which runs its chain. */
    public static final String CHAIN = " (chain)";

    public static Shipment of(StreamGraph graph, List<String> uids, @Nullable MatchedSavepoint start) {
        List<Role> roles =
                graph.nodes().stream().map(node -> Role.of(node.plan())).toList();
        JobGraph embedded = new JobGraph(graph);
        StreamGraph placed = graph.rewritten(graph.config(), node -> {
            Role role = roles.get(node.id());
            boolean chained =
                    role == Role.OPERATOR && staysChained(graph.inputsOf(node).get(0), embedded);
            return node.placed(
                    role == Role.COLLECT ? 1 : node.parallelism(),
                    node.placement().withChaining(chained, true));
        });
        return new Shipment(placed, roles, uids, start);
    }

    /** Flink may rescale a chain, and gives all of it one number of key groups. */
    private static boolean staysChained(StreamEdge edge, JobGraph embedded) {
        return embedded.isChained(edge)
                && edge.partitioning() == Partitioning.Kind.FORWARD
                && edge.producer().keyGroups() == edge.consumer().keyGroups();
    }

    public ExecutionConfig config() {
        return graph.config();
    }

    public String stewardUid() {
        return uids.get(STEWARD) + CHAIN;
    }

    public Role roleOf(int operator) {
        return roles.get(operator);
    }

    public List<StreamEdge> inputsOf(int operator) {
        return graph.inputsOf(graph.nodes().get(operator));
    }

    /** With no functions but those that run in the chain of this head. The other operators pass their records on. */
    public Shipment forChain(int head) {
        JobGraph chains = new JobGraph(graph);
        return rewritten(node -> chains.vertexOf(node.id()).head().id() == head
                        && roleOf(node.id()).isHosted()
                ? node
                : node.withPlan(new OperatorPlan.Map<>(new PassOn())));
    }

    public Shipment with(int operator, OperatorPlan<?, ?> plan) {
        return rewritten(node -> node.id() == operator ? node.withPlan(plan) : node);
    }

    private Shipment rewritten(UnaryOperator<StreamNode> pass) {
        return new Shipment(graph.rewritten(config(), pass), roles, uids, start);
    }

    /** The graph in which the chain of {@code head} has the parallelism that Flink has given it. */
    public JobGraph toGraph(ExecutionConfig settings, int head, int parallelism) {
        JobGraph chains = new JobGraph(graph);
        return new JobGraph(graph.rewritten(
                settings,
                node -> chains.vertexOf(node.id()).head().id() == head
                        ? node.placed(parallelism, node.placement())
                        : node));
    }

    private static final class PassOn implements MapFunction<Object, Object> {
        private static final long serialVersionUID = 1L;

        @Override
        public Object map(Object value) {
            return value;
        }
    }
}
