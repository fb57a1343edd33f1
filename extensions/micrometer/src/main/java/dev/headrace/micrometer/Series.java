package dev.headrace.micrometer;

import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.CheckpointStats;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.MemoryStats;
import dev.headrace.datastream.job.MetricReading;
import dev.headrace.datastream.job.OperatorStats;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's figures under their meters' names. */
final class Series {
    private static final String BYTES = "bytes";
    private static final String SECONDS = "seconds";

    private final Map<Meter.Id, Double> values = new LinkedHashMap<>();

    private Series() {}

    static Map<Meter.Id, Double> of(JobStats stats) {
        Series series = new Series();
        Tags job = Tags.of("job.name", stats.name(), "job.id", stats.id().toString());
        series.count("restarts", job, null, stats.restarts());
        stats.progress().ifPresent(done -> series.gauge("progress", job, null, done));
        series.add(stats.checkpoints(), job);
        series.add(stats.memory(), job);
        for (ChainStats chain : stats.chains()) {
            Tags tags = job.and("chain", chain.name(), "chain.id", String.valueOf(chain.id()));
            chain.subtasks().forEach(subtask -> series.add(subtask, within(tags, subtask.index())));
        }
        for (OperatorStats operator : stats.operators()) {
            Tags tags = job.and("operator", operator.name(), "operator.id", String.valueOf(operator.id()));
            operator.subtasks().forEach(subtask -> series.add(subtask, within(tags, subtask.index())));
        }
        return series.values;
    }

    private static Tags within(Tags tags, int subtask) {
        return tags.and("subtask", String.valueOf(subtask));
    }

    private void add(CheckpointStats checkpoints, Tags tags) {
        count("checkpoints.completed", tags, null, (double) checkpoints.completed());
        count("checkpoints.failed", tags, null, (double) checkpoints.failed());
        if (!checkpoints.recent().isEmpty()) {
            CheckpointStats.Completed last =
                    checkpoints.recent().get(checkpoints.recent().size() - 1);
            gauge("checkpoint.duration", tags, SECONDS, seconds(last.duration()));
            gauge("checkpoint.size", tags, BYTES, (double) last.bytes());
        }
    }

    private void add(MemoryStats memory, Tags tags) {
        gauge("buffers.used", tags, BYTES, (double) memory.buffersUsed());
        gauge("buffers.limit", tags, BYTES, (double) memory.buffersLimit());
        gauge("managed.used", tags, BYTES, (double) memory.managedUsed());
        gauge("managed.limit", tags, BYTES, (double) memory.managedLimit());
    }

    private void add(ChainStats.Subtask subtask, Tags tags) {
        count("records.in", tags, null, (double) subtask.recordsIn());
        count("records.out", tags, null, (double) subtask.recordsOut());
        count("exchange.in", tags, BYTES, (double) subtask.bytesIn());
        count("exchange.out", tags, BYTES, (double) subtask.bytesOut());
        count("time.busy", tags, SECONDS, seconds(subtask.busy()));
        count("time.idle", tags, SECONDS, seconds(subtask.idle()));
        count("time.backpressured", tags, SECONDS, seconds(subtask.backPressured()));
    }

    private void add(OperatorStats.Subtask subtask, Tags tags) {
        count("records.late", tags, null, (double) subtask.lateRecords());
        count("records.rejected", tags, null, (double) subtask.rejectedRecords());
        subtask.watermarkLag().ifPresent(lag -> {
            gauge("watermark", tags, SECONDS, (double) subtask.watermark().orElseThrow() / 1e3);
            gauge("watermark.lag", tags, SECONDS, seconds(lag));
        });
        subtask.stateBytes().ifPresent(bytes -> gauge("state.size", tags, BYTES, (double) bytes));
        subtask.metrics().forEach(metric -> add(metric, tags));
    }

    private void add(MetricReading metric, Tags ofSubtask) {
        // The subtask's come last, so that no label can make two subtasks one.
        Tags tags = Tags.of(metric.labels().entrySet().stream()
                        .map(label -> Tag.of(label.getKey(), label.getValue()))
                        .toList())
                .and(ofSubtask);
        String name = "user." + metric.name();
        // A function's counter may go down, which Micrometer's may not.
        if (metric.kind() == MetricReading.Kind.GAUGE || metric.kind() == MetricReading.Kind.COUNTER) {
            gauge(name, tags, null, metric.value());
        } else {
            count(name, tags, null, metric.value());
        }
        metric.details().forEach((detail, value) -> gauge(name + "." + detail, tags, null, value));
    }

    private static double seconds(Duration span) {
        return (double) span.getSeconds() + span.getNano() / 1e9;
    }

    private void count(String name, Tags tags, @Nullable String unit, double value) {
        values.put(new Meter.Id("headrace." + name, tags, unit, null, Meter.Type.COUNTER), value);
    }

    private void gauge(String name, Tags tags, @Nullable String unit, double value) {
        values.put(new Meter.Id("headrace." + name, tags, unit, null, Meter.Type.GAUGE), value);
    }
}
