package dev.headrace.datastream.spi.host.stepped;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.runtime.graph.DrivenSource;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.support.Shared;
import dev.headrace.types.TypeInformation;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds a source's place in a job. A {@link Rehearsal} never starts it, and takes records in its stead. */
public final class Inlet<T> implements Source<T, String>, DrivenSource, Shared {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private transient @Nullable Supplier<JobGraph> job;

    public Inlet(TypeInformation<T> type) {
        this.type = type;
    }

    /** The records come from one subtask. */
    public DataStream<T> addTo(StreamExecutionEnvironment env) {
        return env.fromSource(this, WatermarkStrategy.noWatermarks(), "Input")
                .setParallelism(1)
                .disableChaining();
    }

    @Override
    public void addedTo(Supplier<JobGraph> described) {
        job = described;
    }

    /** All that has been described in the environment that this was last added to. */
    public JobGraph job() {
        return requireNonNull(job).get();
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public List<String> listSplits(int parallelism) {
        throw notExecutable();
    }

    @Override
    public SplitReader<T> open(String split) {
        throw notExecutable();
    }

    private static IllegalStateException notExecutable() {
        return new IllegalStateException("The driver runs a job with test inputs. Leave out the call of execute.");
    }
}
