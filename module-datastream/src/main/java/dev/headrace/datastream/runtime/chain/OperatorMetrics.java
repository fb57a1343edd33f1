package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.accumulators.Histogram;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.job.MetricReading;
import dev.headrace.datastream.metrics.Counter;
import dev.headrace.datastream.metrics.Gauge;
import dev.headrace.datastream.metrics.Meter;
import dev.headrace.datastream.metrics.MeterView;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.metrics.SimpleCounter;
import dev.headrace.datastream.spi.graph.StreamNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** One group of a subtask's metrics. Any thread may add to it, since asynchronous callbacks do. */
final class OperatorMetrics implements MetricGroup {
    private final ChainContext host;
    private final StreamNode operator;
    private final List<String> scope;
    private final Map<String, String> variables;
    private final Map<String, OperatorMetrics> groupByName = new ConcurrentHashMap<>();
    private final Map<String, Object> metricByName = new ConcurrentHashMap<>();
    private volatile boolean valueOfKey;
    private final Set<String> clashes = ConcurrentHashMap.newKeySet();

    private OperatorMetrics(ChainContext host, StreamNode operator, List<String> scope, Map<String, String> variables) {
        this.host = host;
        this.operator = operator;
        this.scope = scope;
        this.variables = Map.copyOf(variables);
    }

    static OperatorMetrics of(ChainContext host, SubtaskInfo task) {
        JobInfo job = host.jobInfo();
        String index = String.valueOf(task.getIndexOfThisSubtask());
        return new OperatorMetrics(
                host,
                task.operator(),
                List.of(job.getJobName(), task.getTaskName(), index),
                Map.of(
                        "<job_id>", job.getJobId().toString(),
                        "<job_name>", job.getJobName(),
                        "<operator_name>", task.getTaskName(),
                        "<subtask_index>", index));
    }

    @Override
    public Counter counter(String name) {
        return metricByName.computeIfAbsent(name, absent -> newCounter(name)) instanceof Counter counter
                ? counter
                : counter(name, new SimpleCounter());
    }

    private Counter newCounter(String name) {
        Counter counter = new SimpleCounter();
        host.metricAdded(operator, this, name, counter);
        return counter;
    }

    @Override
    public <C extends Counter> C counter(String name, C counter) {
        return add(name, counter);
    }

    @Override
    public <T, G extends Gauge<T>> G gauge(String name, G gauge) {
        return add(name, gauge);
    }

    @Override
    public <H extends Histogram> H histogram(String name, H histogram) {
        return add(name, histogram);
    }

    @Override
    public <M extends Meter> M meter(String name, M meter) {
        return add(name, meter);
    }

    @SuppressWarnings("ReferenceEquality")
    private <M> M add(String name, M metric) {
        Object earlier = metricByName.putIfAbsent(name, metric);
        if (earlier == null) {
            host.metricAdded(operator, this, name, metric);
            if (metric instanceof MeterView meter) {
                keepUpdating(meter);
            }
        } else if (earlier != metric && clashes.add(name)) {
            System.getLogger("dev.headrace.datastream")
                    .log(
                            System.Logger.Level.WARNING,
                            "The metric \"" + getMetricIdentifier(name)
                                    + "\" has been added already, and stays. Add each once, in open(...).");
        }
        return metric;
    }

    private void keepUpdating(MeterView meter) {
        var unused = host.mailbox(operator.id()).schedule(MeterView.UPDATE_INTERVAL_SECONDS * 1000L, () -> {
            meter.update();
            keepUpdating(meter);
        });
    }

    @Override
    public OperatorMetrics addGroup(String name) {
        return groupByName.computeIfAbsent(name, absent -> inner(name, variables));
    }

    @Override
    public MetricGroup addGroup(String key, String value) {
        OperatorMetrics outer = addGroup(key);
        return outer.groupByName.computeIfAbsent(value, absent -> {
            Map<String, String> more = new HashMap<>(variables);
            more.put("<" + key + ">", value);
            OperatorMetrics labelled = outer.inner(value, more);
            labelled.valueOfKey = true;
            return labelled;
        });
    }

    private OperatorMetrics inner(String name, Map<String, String> innerVariables) {
        List<String> innerScope = new ArrayList<>(scope);
        innerScope.add(name);
        return new OperatorMetrics(host, operator, innerScope, innerVariables);
    }

    @Override
    public String[] getScopeComponents() {
        return scope.toArray(String[]::new);
    }

    @Override
    public Map<String, String> getAllVariables() {
        return variables;
    }

    /** The metrics of this group and those within it, by name. */
    List<MetricReading> read() {
        List<MetricReading> readings = new ArrayList<>();
        readInto(readings, "", Map.of());
        return readings;
    }

    private void readInto(List<MetricReading> readings, String prefix, Map<String, String> labels) {
        new TreeMap<>(metricByName).forEach((name, metric) -> {
            MetricReading reading = MetricReadings.of(prefix + name, labels, metric);
            if (reading != null) {
                readings.add(reading);
            }
        });
        new TreeMap<>(groupByName).forEach((name, group) -> {
            if (group.valueOfKey) {
                String key = scope.get(scope.size() - 1);
                Map<String, String> more = new HashMap<>(labels);
                more.put(key, name);
                group.readInto(readings, prefix.substring(0, prefix.length() - key.length() - 1), more);
            } else {
                group.readInto(readings, prefix + name + ".", labels);
            }
        });
    }
}
