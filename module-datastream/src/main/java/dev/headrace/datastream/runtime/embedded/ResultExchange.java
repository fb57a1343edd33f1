package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.core.Shared;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.memory.MemorySegment;
import dev.headrace.network.InputGate;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.RecordWriter;
import dev.headrace.types.TypeInformation;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * An exchange from the subtasks of a job to a thread outside it. Being bounded in bytes, it holds the job back when that
 * thread reads slowly. It has a pool of its own, since results may be read after the job has ended.
 */
public final class ResultExchange<T> implements Shared {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final int buffersPerSubtask;
    private final transient NetworkBufferPool segments;
    private final transient InputGate gate;
    private final transient ResultIterator<T> results;

    public ResultExchange(TypeInformation<T> type, int parallelism, int bytes) {
        this.type = type;
        buffersPerSubtask = Math.max(2, bytes / MemorySegment.DEFAULT_SIZE / parallelism);
        segments = new NetworkBufferPool(buffersPerSubtask * parallelism);
        Semaphore signals = new Semaphore(0);
        gate = new InputGate(parallelism, signals::release);
        results = new ResultIterator<>(gate, signals);
    }

    /** The sink that writes to this exchange. */
    public Recipe<Operator<T, Void>> sink() {
        return Recipe.of(CollectOperator.class, this);
    }

    /** For one thread, once the exchange is attached. */
    public CloseableIterator<T> results() {
        return results;
    }

    /** Names the job in which the sink runs. */
    public void attach(JobClient job, ExecutionConfig config) {
        results.attach(job, config.serializerFor(type));
    }

    TypeInformation<T> type() {
        return type;
    }

    RecordWriter writer(int subtask) {
        return new RecordWriter(new PipelinedPartition(segments, buffersPerSubtask, List.of(gate.channel(subtask))));
    }
}
