package dev.headrace.dashboard;

import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.CheckpointStats;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.MemoryStats;
import dev.headrace.datastream.job.MetricReading;
import dev.headrace.datastream.job.OperatorStats;
import java.time.Duration;
import java.util.Map;

/** Names a job's figures for Prometheus. What users have named goes into labels, where any text is allowed. */
final class JobMetrics {
    private JobMetrics() {}

    static String of(JobStats stats) {
        // Prometheus keeps the label "job" for itself.
        PrometheusText job = new PrometheusText().with("job_name", stats.name());
        job.gauge("running", "1 while the job runs, and otherwise 0.", stats.status() == JobStatus.RUNNING ? 1 : 0);
        job.gauge("runtime_seconds", "Time since the job started.", seconds(stats.runtime()));
        job.counter("restarts", "Restarts after a failure.", stats.restarts());
        stats.progress().ifPresent(share -> job.gauge("progress", "The share of the input that is read.", share));
        checkpoints(job, stats.checkpoints());
        memory(job, stats.memory());
        for (ChainStats chain : stats.chains()) {
            PrometheusText named = job.with("chain", chain.name()).with("chain_id", chain.id());
            chain.subtasks().forEach(subtask -> chain(named.with("subtask", subtask.index()), subtask));
        }
        for (OperatorStats operator : stats.operators()) {
            PrometheusText named = job.with("operator", operator.name()).with("operator_id", operator.id());
            operator.subtasks().forEach(subtask -> operator(named.with("subtask", subtask.index()), subtask));
        }
        return job.toString();
    }

    private static void checkpoints(PrometheusText text, CheckpointStats checkpoints) {
        text.counter("checkpoints_completed", "Checkpoints that were stored.", (double) checkpoints.completed());
        text.counter("checkpoints_failed", "Checkpoints that failed.", (double) checkpoints.failed());
        if (!checkpoints.recent().isEmpty()) {
            CheckpointStats.Completed last =
                    checkpoints.recent().get(checkpoints.recent().size() - 1);
            text.gauge("checkpoint_duration_seconds", "How long the last checkpoint took.", seconds(last.duration()));
            text.gauge("checkpoint_size_bytes", "The size of the last checkpoint.", (double) last.bytes());
        }
    }

    private static void memory(PrometheusText text, MemoryStats memory) {
        pool(text, "heap", memory.heapUsed(), memory.heapLimit());
        pool(text, "buffers", memory.buffersUsed(), memory.buffersLimit());
        pool(text, "managed", memory.managedUsed(), memory.managedLimit());
    }

    private static void pool(PrometheusText text, String pool, long used, long limit) {
        text.gauge(pool + "_used_bytes", "Memory in use.", (double) used);
        text.gauge(pool + "_limit_bytes", "Memory that may be used.", (double) limit);
    }

    private static void chain(PrometheusText text, ChainStats.Subtask subtask) {
        text.counter("records_in", "Records that a chain has read.", (double) subtask.recordsIn());
        text.counter("records_out", "Records that other chains have read from it.", (double) subtask.recordsOut());
        text.counter("exchange_in_bytes", "Bytes that a chain has read from exchanges.", (double) subtask.bytesIn());
        text.counter("exchange_out_bytes", "Bytes that other chains have read from it.", (double) subtask.bytesOut());
        text.counter("time_busy_seconds", "Time at work.", seconds(subtask.busy()));
        text.counter("time_idle_seconds", "Time waiting for input.", seconds(subtask.idle()));
        text.counter("time_backpressured_seconds", "Time waiting for a consumer.", seconds(subtask.backPressured()));
    }

    private static void operator(PrometheusText text, OperatorStats.Subtask subtask) {
        subtask.watermark().stream()
                .filter(time -> time != Long.MAX_VALUE)
                .forEach(time -> text.gauge("watermark_seconds", "The watermark, since the epoch.", time / 1e3));
        subtask.watermarkLag()
                .ifPresent(lag -> text.gauge("watermark_lag_seconds", "The clock less the watermark.", seconds(lag)));
        text.counter("records_late", "Records dropped as late.", (double) subtask.lateRecords());
        text.counter("records_rejected", "Records sent to dead letters.", (double) subtask.rejectedRecords());
        subtask.stateBytes()
                .ifPresent(bytes -> text.gauge("state_size_bytes", "State in the last checkpoint.", (double) bytes));
        subtask.metrics().forEach(metric -> own(text.with("name", metric.name()), metric));
    }

    private static void own(PrometheusText named, MetricReading metric) {
        PrometheusText text = named;
        for (Map.Entry<String, String> label : metric.labels().entrySet()) {
            text = text.with("label_" + label.getKey(), label.getValue());
        }
        // Not a counter, since a function may count down.
        text.gauge("user_metric", "A function's own gauge, or the count of its other metrics.", metric.value());
        for (Map.Entry<String, Double> detail : metric.details().entrySet()) {
            text.with("statistic", detail.getKey())
                    .gauge("user_statistic", "A meter's rate, or a histogram's distribution.", detail.getValue());
        }
    }

    private static double seconds(Duration duration) {
        return duration.toMillis() / 1e3;
    }
}
