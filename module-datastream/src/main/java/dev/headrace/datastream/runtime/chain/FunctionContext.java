package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.accumulators.Accumulator;
import dev.headrace.datastream.accumulators.DoubleCounter;
import dev.headrace.datastream.accumulators.Histogram;
import dev.headrace.datastream.accumulators.IntCounter;
import dev.headrace.datastream.accumulators.LongCounter;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RuntimeContext;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.state.OperatorStateStore;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The {@link RuntimeContext} of the rich functions in one operator. */
final class FunctionContext implements RuntimeContext, OpenContext, FunctionInitializationContext {
    private final ChainedOperator operator;
    private final Map<String, Accumulator<?, ?>> accumulators = new HashMap<>();
    private OptionalLong restoredCheckpoint = OptionalLong.empty();

    FunctionContext(ChainedOperator operator) {
        this.operator = operator;
    }

    @Override
    public TaskInfo getTaskInfo() {
        return operator.taskInfo();
    }

    @Override
    public MetricGroup getMetricGroup() {
        return operator.metrics();
    }

    @Override
    public JobInfo getJobInfo() {
        return operator.jobInfo();
    }

    @Override
    public Map<String, String> getGlobalJobParameters() {
        return operator.config().getGlobalJobParameters().toMap();
    }

    @Override
    public ClassLoader getUserCodeClassLoader() {
        return Thread.currentThread().getContextClassLoader();
    }

    @Override
    public boolean isObjectReuseEnabled() {
        return operator.config().isObjectReuseEnabled();
    }

    @Override
    public <T> TypeSerializer<T> createSerializer(TypeInformation<T> type) {
        return operator.serializer(type);
    }

    @Override
    public <V, A extends Serializable> void addAccumulator(String name, Accumulator<V, A> accumulator) {
        if (accumulators.putIfAbsent(name, accumulator) != null) {
            throw new UnsupportedOperationException(
                    "The accumulator \"" + name + "\" has been added already; add it once, in open(...).");
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public <V, A extends Serializable> @Nullable Accumulator<V, A> getAccumulator(String name) {
        return (Accumulator<V, A>) accumulators.get(name);
    }

    @Override
    public IntCounter getIntCounter(String name) {
        return (IntCounter) accumulators.computeIfAbsent(name, absent -> new IntCounter());
    }

    @Override
    public LongCounter getLongCounter(String name) {
        return (LongCounter) accumulators.computeIfAbsent(name, absent -> new LongCounter());
    }

    @Override
    public DoubleCounter getDoubleCounter(String name) {
        return (DoubleCounter) accumulators.computeIfAbsent(name, absent -> new DoubleCounter());
    }

    @Override
    public Histogram getHistogram(String name) {
        return (Histogram) accumulators.computeIfAbsent(name, absent -> new Histogram());
    }

    @Override
    public <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) {
        KeyedStateStore store = operator.state().keyedStateStore();
        if (store == null) {
            throw new IllegalStateException(
                    "The state \"" + descriptor.getName()
                            + "\" is kept by key, but the operator's input has no keys. Call keyBy(...) directly before it, or keep operator state through CheckpointedFunction.");
        }
        return store.getPartitionedState(descriptor);
    }

    @Override
    public KeyedStateStore getKeyedStateStore() {
        return this;
    }

    @Override
    public OperatorStateStore getOperatorStateStore() {
        return operator.state().operatorStates();
    }

    @Override
    public OptionalLong getRestoredCheckpointId() {
        return restoredCheckpoint;
    }

    void restoredFrom(long checkpointId) {
        restoredCheckpoint = OptionalLong.of(checkpointId);
    }

    Map<String, Accumulator<?, ?>> accumulators() {
        return accumulators;
    }
}
