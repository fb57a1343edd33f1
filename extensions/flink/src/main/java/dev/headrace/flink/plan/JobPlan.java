package dev.headrace.flink.plan;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.runtime.operators.MapOperator;
import dev.headrace.datastream.runtime.routing.Partitioning;
import dev.headrace.datastream.runtime.routing.Router;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.Placement;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.graph.Transformation;
import dev.headrace.datastream.spi.graph.Twins;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job's graph in a form that Java can serialize, from which the client and every subtask build the same chains.
 * Operators and edges keep their ids.
 *
 * @param recipes by operator; one that has none passes its records on
 * @param uids by operator, those under which Flink stores their state
 * @param start null unless the job starts from a savepoint that was taken embedded
 */
public record JobPlan(
        String jobName,
        ExecutionConfig config,
        List<Step> steps,
        Map<Integer, Recipe<? extends Operator<?, ?>>> recipes,
        List<String> uids,
        List<Twins> twins,
        @Nullable EmbeddedStart start)
        implements Serializable {
    /**
     * The operator whose chain has the job's steward: the first source. Flink stores a state for each coordinator, so it goes
     * where a savepoint has state anyway.
     */
    public static final int STEWARD = 0;

    /** Follows an operator's uid in that of the Flink operator which runs its chain. */
    public static final String CHAIN = " (chain)";

    public static JobPlan of(StreamGraph graph, List<String> uids, @Nullable EmbeddedStart start) {
        JobGraph embedded = new JobGraph(graph);
        List<Step> steps = new ArrayList<>();
        Map<Integer, Recipe<? extends Operator<?, ?>>> recipes = new HashMap<>();
        for (StreamNode node : graph.nodes()) {
            Recipe<? extends Operator<?, ?>> recipe = node.operator().newCopy();
            Role role = Role.of(recipe.template(), recipe.arguments());
            recipes.put(node.id(), recipe);
            List<StreamEdge> inputs = graph.inputsOf(node);
            boolean chained = role == Role.OPERATOR && staysChained(inputs.get(0), embedded);
            steps.add(new Step(
                    node.name(),
                    role,
                    chained ? steps.get(inputs.get(0).producer().id()).head() : node.id(),
                    role == Role.COLLECT ? 1 : node.parallelism(),
                    node.keyGroups(),
                    node.uid(),
                    node.placement().slotSharingGroup(),
                    node.emitsFreshRecords(),
                    outputTypeOf(node, graph),
                    inputs.stream().map(Input::of).toList()));
        }
        return new JobPlan(graph.jobName(), graph.config(), steps, recipes, uids, graph.twins(), start);
    }

    /** Flink may rescale a chain, and gives all of it one number of key groups. */
    private static boolean staysChained(StreamEdge edge, JobGraph embedded) {
        return embedded.isChained(edge)
                && edge.partitioning() == Partitioning.Kind.FORWARD
                && edge.producer().keyGroups() == edge.consumer().keyGroups();
    }

    private static TypeInformation<?> outputTypeOf(StreamNode node, StreamGraph graph) {
        for (StreamEdge edge : graph.outputsOf(node)) {
            if (edge.side() == null) {
                return edge.type();
            }
        }
        return Types.VOID;
    }

    public String stewardUid() {
        return uids.get(STEWARD) + CHAIN;
    }

    public Role roleOf(StreamNode node) {
        return steps.get(node.id()).role();
    }

    /** The plan with no functions but those that run in the chain of this head. */
    public JobPlan forChain(int head) {
        Map<Integer, Recipe<? extends Operator<?, ?>>> own = new HashMap<>(recipes);
        own.keySet()
                .removeIf(id ->
                        steps.get(id).head() != head || !steps.get(id).role().isHosted());
        return new JobPlan(jobName, config, steps, own, uids, twins, start);
    }

    public JobPlan with(int operator, Recipe<? extends Operator<?, ?>> recipe) {
        Map<Integer, Recipe<? extends Operator<?, ?>>> more = new HashMap<>(recipes);
        more.put(operator, recipe);
        return new JobPlan(jobName, config, steps, more, uids, twins, start);
    }

    public JobGraph toGraph() {
        return toGraph(config, 0, steps.get(0).parallelism());
    }

    /** The graph in which the chain of {@code head} has the parallelism that Flink has given it. */
    public JobGraph toGraph(ExecutionConfig settings, int head, int parallelism) {
        List<Transformation<?>> built = new ArrayList<>();
        for (Step step : steps) {
            built.add(build(step, step.head() == head ? parallelism : step.parallelism(), built));
        }
        return new JobGraph(new StreamGraph(jobName, settings, built).withTwins(twins));
    }

    @SuppressWarnings("unchecked")
    private <T> Transformation<T> build(Step step, int parallelism, List<Transformation<?>> earlier) {
        int id = earlier.size();
        List<Transformation.Input> inputs = new ArrayList<>();
        for (Input input : step.inputs()) {
            inputs.add(input.from(earlier.get(input.producer()), parallelism));
        }
        Transformation<T> built = new Transformation<>(
                id,
                step.name(),
                (TypeInformation<T>) step.outputType(),
                parallelism,
                (Recipe<Operator<?, T>>) recipes.getOrDefault(id, MapOperator.recipe(new PassOn())),
                inputs);
        built.setMaxParallelism(step.keyGroups());
        built.setPlacement(new Placement(step.head() != id, true, step.slotSharingGroup()));
        if (step.uid() != null) {
            built.setUid(step.uid());
        }
        if (step.emitsFreshRecords()) {
            built.markRecordsFresh();
        }
        return built;
    }

    /** An operator, whose chain begins with the operator {@code head}. */
    public record Step(
            String name,
            Role role,
            int head,
            int parallelism,
            int keyGroups,
            @Nullable String uid,
            @Nullable String slotSharingGroup,
            boolean emitsFreshRecords,
            TypeInformation<?> outputType,
            List<Input> inputs)
            implements Serializable {}

    /** An edge, as its consumer sees it. */
    public record Input(
            int producer,
            @Nullable OutputTag<?> side,
            boolean second,
            Partitioning.Kind kind,
            Recipe<Router<Object>> router)
            implements Serializable {
        static Input of(StreamEdge edge) {
            return new Input(
                    edge.producer().id(),
                    edge.side(),
                    edge.second(),
                    edge.partitioning(),
                    edge.router().newCopy());
        }

        Transformation.Input from(Transformation<?> from, int parallelism) {
            boolean rescaled = kind == Partitioning.Kind.FORWARD && from.parallelism() != parallelism;
            return new Transformation.Input(
                    from, side, new Partitioning(rescaled ? Partitioning.Kind.RESCALE : kind, router), second);
        }
    }

    private static final class PassOn implements MapFunction<Object, Object> {
        private static final long serialVersionUID = 1L;

        @Override
        public Object map(Object value) {
            return value;
        }
    }
}
