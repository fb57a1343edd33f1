package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.core.Shared;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.memory.MemorySegmentPool;
import dev.headrace.network.InputGate;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.ResultPartition;
import dev.headrace.types.TypeInformation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/**
 * An exchange from the subtasks of a job to a thread outside it. Being bounded in bytes, it holds the job back when that
 * thread reads slowly. It has a pool of its own, since results may be read after the job has ended.
 */
public final class ResultExchange<T> implements Shared {
    private static final long serialVersionUID = 1L;
    private static final int BUFFERS = 32;

    private final TypeInformation<T> type;
    private final int buffersPerSubtask;
    private final transient MemorySegmentPool segments;
    private final transient Semaphore signals = new Semaphore(0);
    private final transient InputGate gate;

    public ResultExchange(TypeInformation<T> type, int parallelism) {
        this.type = type;
        buffersPerSubtask = Math.max(2, BUFFERS / parallelism);
        segments = new MemorySegmentPool(buffersPerSubtask * parallelism);
        gate = new InputGate(parallelism, signals::release);
    }

    /** The sink that writes to this exchange. */
    public Recipe<Operator<T, Void>> sink() {
        return Recipe.of(CollectOperator.class, this);
    }

    /** The results, for one thread, of the job in which the sink runs. */
    public CloseableIterator<T> results(JobClient job, ExecutionConfig config) {
        CompletableFuture<?> ended = job.getJobExecutionResult();
        var unused = ended.whenComplete((result, failure) -> signals.release());
        return new ResultIterator<>(gate, signals, config.serializerFor(type), job, ended);
    }

    TypeInformation<T> type() {
        return type;
    }

    RecordWriter writer(int subtask) {
        return new RecordWriter(new ResultPartition(segments, buffersPerSubtask, List.of(gate.channel(subtask))));
    }
}
