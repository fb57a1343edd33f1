package dev.headrace.datastream.spi.metrics;

import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.CheckpointStats;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.MemoryStats;
import dev.headrace.datastream.job.OperatorStats;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one list of a job's figures, so that each has the same name and meaning in every monitoring system. */
public final class JobSeries {
    private static final String BYTES = "bytes";
    private static final String SECONDS = "seconds";

    private final MetricReporter reporter;
    private final Map<String, String> labels;

    private JobSeries(MetricReporter reporter, Map<String, String> labels) {
        this.reporter = reporter;
        this.labels = labels;
    }

    public static void report(JobStats stats, MetricReporter reporter) {
        JobSeries job = new JobSeries(reporter, Map.of());
        job.gauge(
                "running", null, "1 while the job runs, and otherwise 0.", stats.status() == JobStatus.RUNNING ? 1 : 0);
        job.gauge("runtime", SECONDS, "Time since the job started.", seconds(stats.runtime()));
        job.count("restarts", null, "Restarts after a failure.", stats.restarts());
        stats.progress().ifPresent(share -> job.gauge("progress", null, "The share of the input that is read.", share));
        job.add(stats.checkpoints());
        job.add(stats.memory());
        for (ChainStats chain : stats.chains()) {
            chain.subtasks()
                    .forEach(subtask -> job.within("chain", chain.name(), chain.id(), subtask.index())
                            .add(subtask));
        }
        for (OperatorStats operator : stats.operators()) {
            operator.subtasks()
                    .forEach(subtask -> job.within("operator", operator.name(), operator.id(), subtask.index())
                            .add(subtask));
        }
    }

    private JobSeries within(String kind, String name, int id, int subtask) {
        return new JobSeries(
                reporter, Map.of(kind, name, kind + ".id", String.valueOf(id), "subtask", String.valueOf(subtask)));
    }

    private void add(CheckpointStats checkpoints) {
        count("checkpoints.completed", null, "Checkpoints that were stored.", (double) checkpoints.completed());
        count("checkpoints.failed", null, "Checkpoints that failed.", (double) checkpoints.failed());
        if (!checkpoints.recent().isEmpty()) {
            CheckpointStats.Completed last =
                    checkpoints.recent().get(checkpoints.recent().size() - 1);
            gauge("checkpoint.duration", SECONDS, "How long the last checkpoint took.", seconds(last.duration()));
            gauge("checkpoint.size", BYTES, "The size of the last checkpoint.", (double) last.bytes());
        }
    }

    private void add(MemoryStats memory) {
        pool("heap", memory.heapUsed(), memory.heapLimit());
        pool("buffers", memory.buffersUsed(), memory.buffersLimit());
        pool("managed", memory.managedUsed(), memory.managedLimit());
    }

    private void pool(String pool, long used, long limit) {
        gauge(pool + ".used", BYTES, "Memory in use.", (double) used);
        gauge(pool + ".limit", BYTES, "Memory that may be used.", (double) limit);
    }

    private void add(ChainStats.Subtask subtask) {
        count("records.in", null, "Records that a chain has read.", (double) subtask.recordsIn());
        count("records.out", null, "Records that other chains have read from it.", (double) subtask.recordsOut());
        count("exchange.in", BYTES, "Bytes that a chain has read from exchanges.", (double) subtask.bytesIn());
        count("exchange.out", BYTES, "Bytes that other chains have read from it.", (double) subtask.bytesOut());
        count("time.busy", SECONDS, "Time at work.", seconds(subtask.busy()));
        count("time.idle", SECONDS, "Time waiting for input.", seconds(subtask.idle()));
        count("time.backpressured", SECONDS, "Time waiting for a consumer.", seconds(subtask.backPressured()));
    }

    private void add(OperatorStats.Subtask subtask) {
        subtask.watermarkLag().ifPresent(lag -> {
            gauge(
                    "watermark",
                    SECONDS,
                    "The watermark, since the epoch.",
                    (double) subtask.watermark().orElseThrow() / 1e3);
            gauge("watermark.lag", SECONDS, "The clock less the watermark.", seconds(lag));
        });
        count("records.late", null, "Records dropped as late.", (double) subtask.lateRecords());
        count("records.rejected", null, "Records sent to dead letters.", (double) subtask.rejectedRecords());
        subtask.stateBytes()
                .ifPresent(bytes -> gauge("state.size", BYTES, "State in the last checkpoint.", (double) bytes));
        subtask.metrics().forEach(metric -> reporter.userMetric(metric, labels));
    }

    private void count(String name, @Nullable String unit, String help, double value) {
        reporter.figure(new MetricReporter.Series(name, unit, true, help), labels, value);
    }

    private void gauge(String name, @Nullable String unit, String help, double value) {
        reporter.figure(new MetricReporter.Series(name, unit, false, help), labels, value);
    }

    private static double seconds(Duration span) {
        return (double) span.getSeconds() + span.getNano() / 1e9;
    }
}
