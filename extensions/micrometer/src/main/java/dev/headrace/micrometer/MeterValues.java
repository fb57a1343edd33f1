package dev.headrace.micrometer;

import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.MetricReading;
import dev.headrace.datastream.spi.metrics.JobSeries;
import dev.headrace.datastream.spi.metrics.MetricReporter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's figures under their meters' names. */
final class MeterValues implements MetricReporter {
    private final Map<Meter.Id, Double> values = new LinkedHashMap<>();
    private final Tags job;

    private MeterValues(Tags job) {
        this.job = job;
    }

    static Map<Meter.Id, Double> of(JobStats stats) {
        MeterValues meters = new MeterValues(
                Tags.of("job.name", stats.name(), "job.id", stats.id().toString()));
        JobSeries.report(stats, meters);
        return meters.values;
    }

    @Override
    public void figure(Series series, Map<String, String> labels, double value) {
        put(series.name(), job.and(tagsOf(labels)), series.unit(), series.counter(), value);
    }

    @Override
    public void userMetric(MetricReading metric, Map<String, String> labels) {
        // The subtask's come last, so that no label can make two subtasks one.
        Tags tags = tagsOf(metric.labels()).and(job).and(tagsOf(labels));
        String name = "user." + metric.name();
        // A function's counter may go down, which Micrometer's may not.
        boolean rises = metric.kind() == MetricReading.Kind.METER || metric.kind() == MetricReading.Kind.HISTOGRAM;
        put(name, tags, null, rises, metric.value());
        metric.details().forEach((detail, value) -> put(name + "." + detail, tags, null, false, value));
    }

    private static Tags tagsOf(Map<String, String> labels) {
        return Tags.of(labels.entrySet().stream()
                .map(label -> Tag.of(label.getKey(), label.getValue()))
                .toList());
    }

    private void put(String name, Tags tags, @Nullable String unit, boolean counter, double value) {
        values.put(
                new Meter.Id("headrace." + name, tags, unit, null, counter ? Meter.Type.COUNTER : Meter.Type.GAUGE),
                value);
    }
}
