package dev.headrace.datastream.runtime.monitor;

import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.EdgeStats;
import dev.headrace.datastream.job.OperatorStats;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.spi.support.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;

/** Turns a reading into the figures that users see. Only consumers count, so a producer's figures are theirs. */
public final class Figures {
    private final JobReading job;
    private final CheckpointLog checkpoints;
    private final Instant now;

    public Figures(JobReading job, CheckpointLog checkpoints, Instant now) {
        this.job = job;
        this.checkpoints = checkpoints;
        this.now = now;
    }

    public List<ChainStats> chains() {
        return job.graph().vertices().stream().map(this::chain).toList();
    }

    private ChainStats chain(JobVertex chain) {
        return new ChainStats(
                chain.head().id(),
                chain.name(),
                job.isSource(chain.head()),
                chain.operators().stream().map(this::operator).toList(),
                job.tasksOf(chain.head()).stream().map(this::subtask).toList());
    }

    private ChainStats.Subtask subtask(TaskReading task) {
        List<StreamEdge> outputs = task.chain().outputs();
        return new ChainStats.Subtask(
                task.subtask().index(),
                task.running(),
                task.recordsIn(),
                Arrays.stream(task.bytesByChannel()).sum(),
                sent(List.of(task), outputs, TaskReading::recordsByChannel),
                sent(List.of(task), outputs, TaskReading::bytesByChannel),
                Duration.ofNanos(task.busyNanos()),
                Duration.ofNanos(task.idleNanos()),
                Duration.ofNanos(task.backPressuredNanos()));
    }

    private long sent(List<TaskReading> producers, List<StreamEdge> edges, Function<TaskReading, long[]> counts) {
        long sum = 0;
        for (TaskReading producer : producers) {
            for (StreamEdge edge : edges) {
                for (ExecutionGraph.Channel channel : producer.subtask().outputChannels(edge)) {
                    sum += counts.apply(job.tasks().get(channel.consumer().id()))[channel.index()];
                }
            }
        }
        return sum;
    }

    private OperatorStats operator(StreamNode operator) {
        return new OperatorStats(
                operator.id(),
                operator.name(),
                job.tasksOf(operator).stream()
                        .map(task -> operatorIn(task, operator))
                        .toList());
    }

    private OperatorStats.Subtask operatorIn(TaskReading task, StreamNode operator) {
        Vitals vitals = task.of(operator);
        long watermark = job.watermarkOf(operator, task);
        return new OperatorStats.Subtask(
                task.subtask().index(),
                watermark == Long.MIN_VALUE ? OptionalLong.empty() : OptionalLong.of(watermark),
                watermark == Long.MIN_VALUE || watermark == Long.MAX_VALUE
                        ? Optional.empty()
                        : Optional.of(Duration.ofMillis(Times.plus(now.toEpochMilli(), -watermark))),
                vitals.lateRecords,
                vitals.rejectedRecords,
                checkpoints.stateBytes(operator.id(), task.subtask().index()),
                vitals.metrics);
    }

    public List<EdgeStats> edges() {
        List<EdgeStats> edges = new ArrayList<>();
        for (StreamNode producer : job.operators()) {
            for (StreamEdge edge : job.graph().streams().outputsOf(producer)) {
                boolean chained = job.graph().isChained(edge);
                List<TaskReading> senders = chained ? List.of() : job.tasksOf(producer);
                edges.add(new EdgeStats(
                        producer.id(),
                        edge.consumer().id(),
                        edge.isKeyed() ? "HASH" : edge.partitioning().name(),
                        chained,
                        sent(senders, List.of(edge), TaskReading::recordsByChannel),
                        sent(senders, List.of(edge), TaskReading::bytesByChannel)));
            }
        }
        return edges;
    }

    /** Each source counts the same, since their units differ. */
    public OptionalDouble progress() {
        List<List<Vitals>> sources = job.operators().stream()
                .filter(job::isSource)
                .map(job::vitalsOf)
                .toList();
        if (sources.stream().flatMap(List::stream).anyMatch(subtask -> subtask.inputSize < 0)) {
            return OptionalDouble.empty();
        }
        return sources.stream().mapToDouble(Figures::fractionRead).average();
    }

    private static double fractionRead(List<Vitals> source) {
        double size = source.stream().mapToDouble(subtask -> subtask.inputSize).sum();
        double read = source.stream().mapToDouble(subtask -> subtask.inputRead).sum();
        return size == 0 ? 1 : Math.min(1, read / size);
    }
}
