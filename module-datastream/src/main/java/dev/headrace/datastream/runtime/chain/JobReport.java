package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.accumulators.Accumulator;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.support.Log;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Gathers what the subtasks of a job have to report. Any thread may call it. */
public final class JobReport {
    private final Map<String, Accumulator<?, ?>> accumulators = new HashMap<>();
    private final Set<Integer> warnedOperators = ConcurrentHashMap.newKeySet();
    private final Set<Integer> sourcesWithDeadLetters = new HashSet<>();
    private long lateRecords;
    private long deadLetters;

    /** Whether this is the first time that any subtask of the operator has a late record. */
    boolean isFirstLateRecord(StreamNode operator) {
        return warnedOperators.add(operator.id());
    }

    synchronized void addCounts(long late, long dead) {
        lateRecords += late;
        deadLetters += dead;
    }

    /** The other must not be changing, and stays as it is. */
    public void addAll(JobReport other) {
        mergeAll(other.accumulators);
        addCounts(other.lateRecords, other.deadLetters);
    }

    synchronized void warnOfDeadLetters(StreamNode source, String description) {
        if (sourcesWithDeadLetters.add(source.id())) {
            Log.warn("\"%s\" sent a record to its dead letters, and the job's result counts all of them. %s"
                    .formatted(source.name(), description));
        }
    }

    /** Leaves the parts as they are. */
    public synchronized void mergeAll(Map<String, Accumulator<?, ?>> parts) {
        for (Map.Entry<String, Accumulator<?, ?>> part : parts.entrySet()) {
            merge(part.getKey(), part.getValue());
        }
    }

    @SuppressWarnings("unchecked")
    private <V, R extends Serializable> void merge(String name, Accumulator<V, R> part) {
        Accumulator<?, ?> total = accumulators.get(name);
        if (total == null) {
            accumulators.put(name, part.clone());
            return;
        }
        if (!total.getClass().isInstance(part)) {
            throw new IllegalStateException(
                    "The accumulator \"%s\" is a %s in one place and a %s in another. Give them different names."
                            .formatted(
                                    name,
                                    total.getClass().getName(),
                                    part.getClass().getName()));
        }
        ((Accumulator<V, R>) total).merge(part);
    }

    /** The totals themselves, by name. */
    public synchronized Map<String, Accumulator<?, ?>> accumulators() {
        return Map.copyOf(accumulators);
    }

    public synchronized long lateRecords() {
        return lateRecords;
    }

    public synchronized long deadLetters() {
        return deadLetters;
    }

    public synchronized JobExecutionResult toResult(JobID id, Duration runtime) {
        return new JobExecutionResult(id, runtime, accumulatorValues(), lateRecords, deadLetters);
    }

    public synchronized Map<String, Object> accumulatorValues() {
        Map<String, Object> values = new HashMap<>();
        for (Map.Entry<String, Accumulator<?, ?>> entry : accumulators.entrySet()) {
            values.put(entry.getKey(), entry.getValue().getLocalValue());
        }
        return values;
    }
}
