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

    public JobExecutionResult(
            JobID id, Duration runtime, Map<String, Object> accumulators, long lateRecords, long deadLetters) {
        this.id = id;
        this.runtime = runtime;
        this.accumulators = Collections.unmodifiableMap(new TreeMap<>(accumulators));
        this.lateRecords = lateRecords;
        this.deadLetters = deadLetters;
    }

    public JobID getJobID() {
        return id;
    }

    /** In milliseconds. */
    public long getNetRuntime() {
        return runtime.toMillis();
    }

    public long getNetRuntime(TimeUnit unit) {
        return unit.convert(runtime);
    }

    /** The merged value of the accumulators with this name, or null if there were none. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> @Nullable T getAccumulatorResult(String name) {
        return (T) accumulators.get(name);
    }

    public Map<String, Object> getAllAccumulatorResults() {
        return accumulators;
    }

    /** The number of records that were dropped because they came after their time had passed. */
    public long getLateRecordCount() {
        return lateRecords;
    }

    /** The number of records that sources could not read, and sent to their dead letters. */
    public long getDeadLetterCount() {
        return deadLetters;
    }
}
