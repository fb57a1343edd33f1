package dev.headrace.datastream.runtime.inspect;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.embedded.MemoryPlan;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.backend.format.StateKind;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/** A job's plan for people to read. */
public final class PlanText {
    private final JobGraph job;
    private final StreamGraph graph;
    private final ExecutionConfig config;
    private final StringBuilder text = new StringBuilder();
    private final Set<String> fallbacks = new LinkedHashSet<>();

    private PlanText(JobGraph job) {
        this.job = job;
        graph = job.streams();
        config = graph.config();
    }

    public static String of(JobGraph job) {
        PlanText plan = new PlanText(job);
        plan.heading();
        for (int chain = 0; chain < job.vertices().size(); chain++) {
            JobVertex vertex = job.vertices().get(chain);
            plan.line("\nChain %d, parallelism %d".formatted(chain + 1, vertex.parallelism()));
            vertex.operators().forEach(plan::operator);
        }
        plan.slowTypes();
        plan.memory();
        return plan.text.toString();
    }

    private void heading() {
        line("Job \"%s\": %s, state back end %s, %s"
                .formatted(
                        graph.jobName(),
                        config.isBatch() ? "batch" : "streaming",
                        StateBackends.of(config).name(),
                        config.isCheckpointingEnabled() && !config.isBatch()
                                ? "a checkpoint every "
                                        + config.getCheckpointConfig().getCheckpointInterval() + " ms"
                                : "no checkpoints"));
    }

    private void operator(StreamNode node) {
        line("  [%d] %s%s".formatted(node.id() + 1, node.name(), node.uid() == null ? "" : ", uid " + node.uid()));
        for (StreamEdge edge : graph.inputsOf(node)) {
            line("      from [%d]%s, %s: %s"
                    .formatted(
                            edge.producer().id() + 1,
                            edge.side() == null
                                    ? ""
                                    : " side output " + edge.side().getId(),
                            wayOf(job, edge),
                            describe(edge.type(), node)));
        }
        // Making either would call the user's watermark strategy.
        if (graph.inputsOf(node).isEmpty() || node.assignsTimestamps()) {
            return;
        }
        try (Workbench bench = new Workbench(graph, node)) {
            bench.stateFormats().stream()
                    .filter(format -> format.kind() != StateKind.MARK)
                    .forEach(format -> state(format, node));
        }
        if (graph.inputsOf(node).stream().anyMatch(StreamEdge::isKeyed)) {
            line("      keyed, in %d key groups".formatted(node.keyGroups()));
        }
    }

    private void state(StateFormat format, StreamNode owner) {
        for (TypeInformation<?> type : format.valueTypes()) {
            for (String note :
                    SerializerNotes.of(type, config.getSerializerConfig()).fallbacks()) {
                fallbacks.add("  in the state of [%d]: %s".formatted(owner.id() + 1, note));
            }
        }
        try {
            line("      state \"%s\": %s"
                    .formatted(format.name(), format.header().description()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String wayOf(JobGraph job, StreamEdge edge) {
        if (job.isChained(edge)) {
            return "chained";
        }
        return edge.partitioning().name().toLowerCase(Locale.ROOT)
                + (job.isSortedByKey(edge) ? " exchange, sorted by key" : " exchange");
    }

    private String describe(TypeInformation<?> type, StreamNode consumer) {
        SerializerNotes notes = SerializerNotes.of(type, config.getSerializerConfig());
        notes.fallbacks().forEach(note -> fallbacks.add("  into [%d]: %s".formatted(consumer.id() + 1, note)));
        TypeSerializer<?> serializer = config.serializerFor(type);
        return "%s (%s serializer%s)"
                .formatted(type, notes.serializer(), serializer.isImmutableType() ? "" : ", mutable");
    }

    private void slowTypes() {
        if (!fallbacks.isEmpty()) {
            line("\nSlow types");
            fallbacks.forEach(this::line);
        }
    }

    private void memory() {
        MemoryPlan plan = MemoryPlan.of(job);
        line("\nMemory");
        line("  %d MB of heap, %d task %s"
                .formatted(
                        Runtime.getRuntime().maxMemory() >> 20,
                        plan.threads(),
                        plan.threads() == 1 ? "thread" : "threads"));
        line(
                plan.buffers() == 0
                        ? "  no exchange buffers"
                        : "  exchange buffers: up to %d of %d bytes".formatted(plan.buffers(), plan.bufferBytes()));
        line("  managed, for sorting, caches and RocksDB: up to %d MB".formatted(plan.managedBytes() >> 20));
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
