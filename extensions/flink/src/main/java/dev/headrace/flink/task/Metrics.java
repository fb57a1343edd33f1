package dev.headrace.flink.task;

import dev.headrace.datastream.accumulators.Histogram;
import dev.headrace.datastream.accumulators.HistogramStatistics;
import dev.headrace.datastream.metrics.Counter;
import dev.headrace.datastream.metrics.Gauge;
import dev.headrace.datastream.metrics.Meter;
import dev.headrace.datastream.metrics.MetricGroup;

/** Shows our metrics to Flink, whose reporters read them on their own threads, as they do Flink's. */
final class Metrics {
    // The job, the operator and the subtask.
    private static final int OPERATOR_SCOPE = 3;

    private Metrics() {}

    static void register(MetricGroup group, String name, Object metric, org.apache.flink.metrics.MetricGroup operator) {
        org.apache.flink.metrics.MetricGroup target = operator;
        String[] scope = group.getScopeComponents();
        for (int i = OPERATOR_SCOPE; i < scope.length; ) {
            String part = scope[i++];
            boolean keyed =
                    i < scope.length && scope[i].equals(group.getAllVariables().get("<" + part + ">"));
            target = keyed ? target.addGroup(part, scope[i++]) : target.addGroup(part);
        }
        if (metric instanceof Counter counter) {
            target.counter(name, new ShownCounter(counter));
        } else if (metric instanceof Meter meter) {
            target.meter(name, new ShownMeter(meter));
        } else if (metric instanceof Histogram histogram) {
            target.histogram(name, new ShownHistogram(histogram));
        } else if (metric instanceof Gauge<?> gauge) {
            target.gauge(name, (org.apache.flink.metrics.Gauge<Object>) gauge::getValue);
        }
    }

    private record ShownCounter(Counter ours) implements org.apache.flink.metrics.Counter {
        @Override
        public void inc() {
            ours.inc();
        }

        @Override
        public void inc(long amount) {
            ours.inc(amount);
        }

        @Override
        public void dec() {
            ours.dec();
        }

        @Override
        public void dec(long amount) {
            ours.dec(amount);
        }

        @Override
        public long getCount() {
            return ours.getCount();
        }
    }

    private record ShownMeter(Meter ours) implements org.apache.flink.metrics.Meter {
        @Override
        public void markEvent() {
            ours.markEvent();
        }

        @Override
        public void markEvent(long count) {
            ours.markEvent(count);
        }

        @Override
        public double getRate() {
            return ours.getRate();
        }

        @Override
        public long getCount() {
            return ours.getCount();
        }
    }

    private record ShownHistogram(Histogram ours) implements org.apache.flink.metrics.Histogram {
        @Override
        public void update(long value) {
            ours.update(value);
        }

        @Override
        public long getCount() {
            return ours.getCount();
        }

        @Override
        public org.apache.flink.metrics.HistogramStatistics getStatistics() {
            return new ShownStatistics(ours.getStatistics());
        }
    }

    private static final class ShownStatistics extends org.apache.flink.metrics.HistogramStatistics {
        private final HistogramStatistics ours;

        ShownStatistics(HistogramStatistics ours) {
            this.ours = ours;
        }

        @Override
        public double getQuantile(double quantile) {
            return ours.getQuantile(quantile);
        }

        @Override
        public long[] getValues() {
            return ours.getValues();
        }

        @Override
        public int size() {
            return ours.size();
        }

        @Override
        public double getMean() {
            return ours.getMean();
        }

        @Override
        public double getStdDev() {
            return ours.getStdDev();
        }

        @Override
        public long getMax() {
            return ours.getMax();
        }

        @Override
        public long getMin() {
            return ours.getMin();
        }
    }
}
