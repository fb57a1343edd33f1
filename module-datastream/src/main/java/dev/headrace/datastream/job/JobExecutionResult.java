package dev.headrace.datastream.job;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a finished job reports. */
public final class JobExecutionResult {
    private final JobID id;
    private final Duration runtime;
    private final Map<String, Object> accumulators;
    private final long lateRecords;
    private final long deadLetters;
    private boolean detached;

    public JobExecutionResult(
            JobID id, Duration runtime, Map<String, Object> accumulators, long lateRecords, long deadLetters) {
        this.id = id;
        this.runtime = runtime;
        this.accumulators = Collections.unmodifiableMap(new TreeMap<>(accumulators));
        this.lateRecords = lateRecords;
        this.deadLetters = deadLetters;
    }

    /** Of a job that nobody waits for, as under {@code flink run --detached}. It has only its id; the rest throws. */
    public static JobExecutionResult detached(JobID id) {
        JobExecutionResult result = new JobExecutionResult(id, Duration.ZERO, Map.of(), 0, 0);
        result.detached = true;
        return result;
    }

    private <T> T known(T figure) {
        if (detached) {
            throw new InvalidProgramException(
                    "The job was submitted detached, so its result is not known here. Submit it attached.");
        }
        return figure;
    }

    public JobID getJobID() {
        return id;
    }

    /** In milliseconds. */
    public long getNetRuntime() {
        return known(runtime).toMillis();
    }

    public long getNetRuntime(TimeUnit unit) {
        return unit.convert(known(runtime));
    }

    /** The merged value of the accumulators with this name, or null if there were none. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> @Nullable T getAccumulatorResult(String name) {
        return (T) known(accumulators).get(name);
    }

    public Map<String, Object> getAllAccumulatorResults() {
        return known(accumulators);
    }

    /** The number of records that were dropped because they came after their time had passed. */
    public long getLateRecordCount() {
        return known(lateRecords);
    }

    /** The number of records that sources could not read, and sent to their dead letters. */
    public long getDeadLetterCount() {
        return known(deadLetters);
    }
}
