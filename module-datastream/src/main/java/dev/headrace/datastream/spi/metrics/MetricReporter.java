package dev.headrace.datastream.spi.metrics;

import dev.headrace.datastream.job.MetricReading;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the figures that {@link JobSeries} lists. Labels say which chain or operator and which subtask a figure is of. */
public interface MetricReporter {
    /**
     * What a figure measures.
     *
     * @param name words joined by dots, as in the names of labels
     * @param unit {@code bytes}, {@code seconds} or null
     * @param counter whether it only rises while the tasks run
     */
    record Series(String name, @Nullable String unit, boolean counter, String help) {}

    void figure(Series series, Map<String, String> labels, double value);

    /** A metric that a function has added. Monitoring systems differ in the names that they allow it. */
    void userMetric(MetricReading metric, Map<String, String> labels);
}
