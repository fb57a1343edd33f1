package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.runtime.storage.CheckpointStore;
import dev.headrace.datastream.runtime.storage.StoragePath;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.OperatorFactory;
import dev.headrace.datastream.spi.runner.CollectedStream;
import dev.headrace.datastream.spi.support.Shared;
import dev.headrace.memory.MemorySegment;
import dev.headrace.network.BufferReceiver;
import dev.headrace.network.InputGate;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.RecordWriter;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * An exchange from the subtasks of a job to a thread outside it. Being bounded in bytes, it holds the job back when that
 * thread reads slowly. It has a pool of its own, since results may be read after the job has ended.
 */
public final class ResultExchange<T> implements OperatorFactory<T, Void>, CollectedStream, Shared {
    private static final long serialVersionUID = 1L;

    private static final int BYTES_IN_FLIGHT = 1 << 20;
    private static final long BACKLOG_IN_MEMORY = 16L << 20;
    private static final long BACKLOG_ON_DISK = 4L << 30;

    private final TypeInformation<T> type;
    private final int parallelism;
    private final int buffersPerSubtask;
    private final transient NetworkBufferPool segments;
    private final transient InputGate gate;
    private final transient @Nullable ResultBacklog backlog;
    private final transient ResultIterator<T> results;
    private transient @Nullable KeptResults<T> kept;

    private ResultExchange(TypeInformation<T> type, int parallelism, ResultReaders readers, @Nullable Path overflow) {
        this.type = type;
        this.parallelism = parallelism;
        buffersPerSubtask = Math.max(2, BYTES_IN_FLIGHT / MemorySegment.DEFAULT_SIZE / parallelism);
        segments = new NetworkBufferPool(buffersPerSubtask * parallelism);
        Semaphore signals = new Semaphore(0);
        gate = new InputGate(parallelism, signals::release);
        backlog = overflow != null
                ? new ResultBacklog(readers, signals::release, overflow, BACKLOG_IN_MEMORY, BACKLOG_ON_DISK)
                : null;
        results = new ResultIterator<>(gate, signals, readers, backlog);
    }

    /** For results that are read while the job runs. */
    public static <T> ResultExchange<T> direct(TypeInformation<T> type, int parallelism, ResultReaders readers) {
        return new ResultExchange<>(type, parallelism, readers, null);
    }

    /** For results that may be read only after others, or after the job has ended, or that a restart may take back. */
    public static <T> ResultExchange<T> withBacklog(TypeInformation<T> type, ResultReaders readers, Path overflow) {
        return new ResultExchange<>(type, 1, readers, overflow);
    }

    /** The parallelism that the sink must have. */
    public int parallelism() {
        return parallelism;
    }

    /** The sink that writes to this exchange. */
    @Override
    @SuppressWarnings("unchecked")
    public Operator<T, Void> create(OperatorContext<Void> context) {
        return context.copyOf(MethodHandles.lookup(), CollectOperator.class, context, this);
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

    @Nullable
    ResultBacklog backlog() {
        return backlog;
    }

    /** The same for all attempts. Null unless the job's checkpoints outlive its process. */
    synchronized @Nullable KeptResults<T> kept(ExecutionConfig config, String jobName) throws IOException {
        if (kept == null && backlog != null && config.isCheckpointingEnabled() && Recovery.isDurable(config)) {
            String directory = requireNonNull(config.getSettings().get(CheckpointingOptions.CHECKPOINTS_DIRECTORY));
            kept = new KeptResults<>(
                    type,
                    config,
                    CheckpointStore.resultsFolder(jobName, StoragePath.parse(directory, config.getSettings())));
            results.reportTo(kept);
        }
        return kept;
    }

    @Override
    public RecordWriter writer(int subtask) {
        BufferReceiver receiver = backlog != null ? backlog : gate.channel(subtask);
        return new RecordWriter(new PipelinedPartition(segments, buffersPerSubtask, List.of(receiver)));
    }
}
