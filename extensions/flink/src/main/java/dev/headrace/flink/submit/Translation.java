package dev.headrace.flink.submit;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.connector.SupportsWriterState;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.host.MatchedSavepoint;
import dev.headrace.datastream.spi.host.SplitLedger;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.datastream.spi.runner.CollectedStream;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.flink.connectors.NativeSink;
import dev.headrace.flink.connectors.NativeSource;
import dev.headrace.flink.connectors.StrategyOnFlink;
import dev.headrace.flink.exchange.Chunk;
import dev.headrace.flink.exchange.ChunkPartitioner;
import dev.headrace.flink.exchange.ChunkSender;
import dev.headrace.flink.plan.Role;
import dev.headrace.flink.plan.Shipment;
import dev.headrace.flink.source.TurnSource;
import dev.headrace.flink.state.StateKeeper;
import dev.headrace.flink.task.ChainFactory;
import dev.headrace.flink.types.GeneratedTypeInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.transformations.MultipleInputTransformation;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.SideOutputTransformation;
import org.apache.flink.streaming.api.transformations.UnionTransformation;

/**
 * Writes a job as a Flink job. A chain becomes one Flink task: a Flink source if it needs one, the operator that runs
 * it, and a {@link StateKeeper} for each of its operators. An exchange becomes a side output of chunks.
 */
final class Translation {
    // No edge has this id, so no chunk ever goes this way.
    private static final int SILENT_EDGE = -1;

    private final Shipment plan;
    private final JobGraph graph;
    private final StreamExecutionEnvironment flink;
    private final Map<Integer, Transformation<Object>> chainByHead = new HashMap<>();
    private final List<CollectedChunks> results = new ArrayList<>();

    private Translation(Shipment plan, StreamExecutionEnvironment flink) {
        this.plan = plan;
        this.flink = flink;
        graph = new JobGraph(plan.graph());
    }

    /** Adds the job to the environment, and returns the streams that the client is to collect. */
    static List<CollectedChunks> add(Shipment plan, StreamExecutionEnvironment flink) throws IOException {
        Translation translation = new Translation(plan, flink);
        for (JobVertex vertex : translation.graph.vertices()) {
            translation.add(vertex);
        }
        translation.tieTogether();
        return translation.results;
    }

    private void add(JobVertex vertex) throws IOException {
        StreamNode head = vertex.head();
        switch (plan.roleOf(head.id())) {
            case COLLECT -> {
                var chunks = new UnionTransformation<>(
                        vertex.inputs().stream().map(this::chunksOf).toList());
                var collect = (OperatorPlan.Custom<?, ?>) head.plan();
                results.add(new CollectedChunks((CollectedStream) collect.factory(), new DataStream<>(flink, chunks)));
            }
            case NATIVE_SINK -> addNativeSink(vertex);
            case SOURCE -> addKeepers(vertex, chainAfter(ownSource(head), head));
            case NATIVE_SOURCE -> addKeepers(vertex, chainAfter(nativeSource(head), head));
            case OPERATOR -> addKeepers(vertex, chainAfterExchanges(vertex, StateKeeper.INPUT));
        }
    }

    private Transformation<?> ownSource(StreamNode node) throws IOException {
        var source = new TurnSource<>(node.name(), requireNonNull(node.newSource()), plan.config(), ledgerOf(node));
        var turns = flink.fromSource(
                source, org.apache.flink.api.common.eventtime.WatermarkStrategy.noWatermarks(), "", TurnSource.TYPE);
        return place(turns.getTransformation(), node, "Splits", " (splits)");
    }

    private List<ListPart> ledgerOf(StreamNode source) throws IOException {
        MatchedSavepoint start = plan.start();
        List<ListPart> ledger = new ArrayList<>();
        for (int subtask = 0; start != null && subtask < source.parallelism(); subtask++) {
            RestoredState share = start.stateOf(source, subtask);
            if (share != null) {
                share.lists().stream().filter(SplitLedger::isPart).forEach(ledger::add);
            }
        }
        return ledger;
    }

    @SuppressWarnings("unchecked")
    private <T> Transformation<?> nativeSource(StreamNode node) {
        var read = (OperatorPlan.Read<T>) node.operator().newCopy();
        NativeSource<T> source = (NativeSource<T>) read.source();
        var strategy = StrategyOnFlink.of(read.strategy());
        var records = flink.fromSource(source.source(), strategy, "", typeOf(source.type()));
        return place(records.getTransformation(), node, node.name().replaceFirst("^Source: ", ""), "");
    }

    @SuppressWarnings("unchecked")
    private void addNativeSink(JobVertex vertex) {
        StreamNode node = vertex.head();
        var type = (TypeInformation<Object>) typeOf(vertex.inputs().get(0).type());
        var write = (OperatorPlan.Write<Object>) node.operator().newCopy();
        var sink = new DataStream<>(flink, chainAfterExchanges(vertex, type))
                .sinkTo(((NativeSink<Object>) write.sink()).sink());
        place(sink.getTransformation(), node, node.name(), "");
    }

    @SuppressWarnings("unchecked")
    private Transformation<Object> chainAfter(Transformation<?> source, StreamNode head) {
        return placeChain(
                new OneInputTransformation<>(
                        (Transformation<Object>) source, "", ChainFactory.of(plan, head.id()), StateKeeper.INPUT, 1),
                head);
    }

    private Transformation<Object> chainAfterExchanges(JobVertex vertex, TypeInformation<Object> type) {
        var chain = new MultipleInputTransformation<>(
                "", ChainFactory.of(plan, vertex.head().id()), type, 1);
        for (StreamEdge edge : vertex.inputs()) {
            chain.addInput(chunksOf(edge));
        }
        return placeChain(chain, vertex.head());
    }

    private Transformation<Object> placeChain(Transformation<Object> chain, StreamNode head) {
        if (!plan.config().isBatch() && plan.roleOf(head.id()) != Role.NATIVE_SINK) {
            // We have batched the records already, and flush when it is time.
            chain.setBufferTimeout(0);
        }
        chainByHead.put(head.id(), chain);
        return place(chain, head, "Headrace", Shipment.CHAIN);
    }

    private void addKeepers(JobVertex vertex, Transformation<Object> chain) {
        Transformation<Object> last = chain;
        for (StreamNode node : vertex.operators()) {
            var keeper = new OneInputTransformation<>(last, "", new StateKeeper(), StateKeeper.INPUT, 1);
            if (!plan.config().isBatch()) {
                keeper.setStateKeySelector(any -> 0);
                keeper.setStateKeyType(Types.INT);
            }
            last = place(keeper, node, node.name(), plan.roleOf(node.id()) == Role.NATIVE_SOURCE ? " (records)" : "");
            keeper.setDescription(node.name() + " [uid: " + plan.uids().get(node.id()) + "]");
        }
        flink.addOperator(last);
    }

    private Transformation<Chunk> chunksOf(StreamEdge edge) {
        return chunksOf(graph.vertexOf(edge.producer().id()).head().id(), edge.id(), edge.partitioning());
    }

    private Transformation<Chunk> chunksOf(int head, int edge, Partitioning.Kind kind) {
        var side = new SideOutputTransformation<>(requireNonNull(chainByHead.get(head)), ChunkSender.tagOf(edge));
        return new PartitionTransformation<>(side, new ChunkPartitioner(kind));
    }

    /**
     * A writer that starts from a checkpoint may clear away what any subtask has staged since, so Flink must not restart
     * it while others go on. Flink restarts together whatever is connected.
     */
    private void tieTogether() {
        boolean stages = plan.graph().nodes().stream()
                .anyMatch(node -> node.plan() instanceof OperatorPlan.Write<?> write
                        && (write.sink() instanceof SupportsCommitter<?>
                                || write.sink() instanceof SupportsWriterState<?, ?>));
        if (stages && !plan.config().isBatch()) {
            List<Transformation<Chunk>> sources = graph.vertices().stream()
                    .filter(vertex -> vertex.inputs().isEmpty())
                    .map(vertex -> chunksOf(vertex.head().id(), SILENT_EDGE, Partitioning.Kind.GLOBAL))
                    .toList();
            new DataStream<>(flink, new UnionTransformation<>(sources))
                    .sinkTo(new DiscardingSink<>())
                    .name("Restart together")
                    .uid("headrace restart together")
                    .setParallelism(1)
                    .slotSharingGroup(plan.graph().nodes().get(0).placement().slotSharingGroup());
        }
    }

    private <T> Transformation<T> place(Transformation<T> step, StreamNode node, String name, String part) {
        step.setName(name);
        step.setUid(plan.uids().get(node.id()) + part);
        step.setParallelism(node.parallelism());
        step.setMaxParallelism(node.keyGroups());
        step.setSlotSharingGroup(node.placement().slotSharingGroup());
        return step;
    }

    private <T> TypeInformation<T> typeOf(dev.headrace.types.TypeInformation<T> type) {
        return new GeneratedTypeInfo<>(type, plan.config().getSerializerConfig());
    }
}
