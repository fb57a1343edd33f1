package dev.headrace.dashboard;

import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.MetricReading;
import dev.headrace.datastream.spi.metrics.JobSeries;
import dev.headrace.datastream.spi.metrics.MetricReporter;
import java.util.Map;

/** Names a job's figures for Prometheus. What users have named goes into labels, where any text is allowed. */
final class JobMetrics implements MetricReporter {
    private final PrometheusText job;

    private JobMetrics(PrometheusText job) {
        this.job = job;
    }

    static String of(JobStats stats) {
        // Prometheus keeps the label "job" for itself.
        PrometheusText job = new PrometheusText().with("job_name", stats.name());
        JobSeries.report(stats, new JobMetrics(job));
        return job.toString();
    }

    @Override
    public void figure(Series series, Map<String, String> labels, double value) {
        String name = series.name().replace('.', '_') + (series.unit() == null ? "" : "_" + series.unit());
        if (series.counter()) {
            with(labels).counter(name, series.help(), value);
        } else {
            with(labels).gauge(name, series.help(), value);
        }
    }

    @Override
    public void userMetric(MetricReading metric, Map<String, String> labels) {
        PrometheusText text = with(labels).with("name", metric.name());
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

    private PrometheusText with(Map<String, String> labels) {
        PrometheusText text = job;
        for (Map.Entry<String, String> label : labels.entrySet()) {
            text = text.with(label.getKey().replace('.', '_'), label.getValue());
        }
        return text;
    }
}
