package dev.headrace.datastream.rich;

import dev.headrace.datastream.accumulators.Accumulator;
import dev.headrace.datastream.accumulators.DoubleCounter;
import dev.headrace.datastream.accumulators.Histogram;
import dev.headrace.datastream.accumulators.IntCounter;
import dev.headrace.datastream.accumulators.LongCounter;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a rich function can reach while it runs. Use it on the subtask's own thread only. Keyed state is there only directly after a {@code keyBy}. */
public interface RuntimeContext extends KeyedStateStore {
    TaskInfo getTaskInfo();

    JobInfo getJobInfo();

    MetricGroup getMetricGroup();

    /** What was given to {@code setGlobalJobParameters}, as it was when the job was executed. */
    Map<String, String> getGlobalJobParameters();

    /** The context class loader of the thread that executed the job. */
    ClassLoader getUserCodeClassLoader();

    boolean isObjectReuseEnabled();

    <T> TypeSerializer<T> createSerializer(TypeInformation<T> type);

    /** Adds an accumulator to the job's result, where all those with this name are merged. */
    <V, A extends Serializable> void addAccumulator(String name, Accumulator<V, A> accumulator);

    /** The accumulator that this operator added under the name, or null. */
    <V, A extends Serializable> @Nullable Accumulator<V, A> getAccumulator(String name);

    /** The counter of this name, which is added if it is new. */
    IntCounter getIntCounter(String name);

    /** The counter of this name, which is added if it is new. */
    LongCounter getLongCounter(String name);

    /** The counter of this name, which is added if it is new. */
    DoubleCounter getDoubleCounter(String name);

    /** The histogram of this name, which is added if it is new. */
    Histogram getHistogram(String name);
}
