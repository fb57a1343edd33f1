package dev.headrace.flink.task;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.runtime.checkpoint.CheckpointCoordinator;
import org.apache.flink.runtime.checkpoint.CheckpointException;
import org.apache.flink.runtime.checkpoint.CheckpointFailureReason;
import org.apache.flink.runtime.checkpoint.CheckpointIDCounter;
import org.apache.flink.runtime.checkpoint.PendingCheckpoint;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestHandler;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.jspecify.annotations.Nullable;

/**
 * Does on the JobManager what operators ask of checkpoints and restarts. A job has one, which Flink takes for the
 * coordinator of its first source's chain.
 *
 * <p>It times checkpoints out in Flink's place, since Flink's time-out cannot be extended.
 *
 * <p>That the job must not start again has to outlive the JobManager. All that high availability keeps of a job without
 * checkpoints, and lets it change, is the counter of checkpoint ids. So the steward makes that counter jump.
 *
 * <p><b>Thread:</b> Flink's main thread must not wait for storage, so the work is done on one of the steward's own.
 */
final class JobSteward implements OperatorCoordinator, CoordinationRequestHandler {
    // More than any number of checkpoints that fail in a row.
    private static final long JUMP = 1_000_000_000;
    private static final int LOOKS_PER_TIMEOUT = 10;

    /** Its future fails if the steward refuses. */
    enum Request implements CoordinationRequest {
        START,
        PREVENT_RESTART,
        CHECKPOINT,
        EXTEND_TIMEOUT
    }

    record Maker(OperatorID getOperatorId, long timeoutMillis) implements Provider {
        @Override
        public OperatorCoordinator create(Context context) {
            return new JobSteward(context, timeoutMillis);
        }
    }

    private final Context context;
    private final long timeoutMillis;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread made = new Thread(work, "headrace steward");
        made.setDaemon(true);
        return made;
    });
    private final AtomicBoolean checkpointRequested = new AtomicBoolean();
    private @Nullable Boolean hadJumpedAtStart;
    private boolean hasJumped;
    private long extendedAtMillis;

    private JobSteward(Context context, long timeoutMillis) {
        this.context = context;
        this.timeoutMillis = timeoutMillis;
    }

    @Override
    public void start() {
        if (hasNoCheckpoints()) {
            return;
        }
        long period = Math.max(1, timeoutMillis / LOOKS_PER_TIMEOUT);
        var unused = thread.scheduleWithFixedDelay(this::timeOutCheckpoints, period, period, TimeUnit.MILLISECONDS);
    }

    private void timeOutCheckpoints() {
        try {
            long limit = System.currentTimeMillis() - timeoutMillis;
            for (PendingCheckpoint pending :
                    checkpoints().getPendingCheckpoints().values()) {
                if (Math.max(pending.getCheckpointTimestamp(), extendedAtMillis) < limit && !pending.isDisposed()) {
                    checkpoints()
                            .abortPendingCheckpoints(
                                    new CheckpointException(CheckpointFailureReason.CHECKPOINT_EXPIRED));
                }
            }
        } catch (RuntimeException | Error e) {
            context.failJob(e);
        }
    }

    @Override
    public CompletableFuture<CoordinationResponse> handleCoordinationRequest(CoordinationRequest request) {
        CompletableFuture<CoordinationResponse> answer = new CompletableFuture<>();
        thread.execute(() -> {
            try {
                if (!hasNoCheckpoints()) {
                    handle((Request) request);
                }
                answer.complete(null);
            } catch (Exception | Error e) {
                answer.completeExceptionally(e);
            }
        });
        return answer;
    }

    private void handle(Request request) throws Exception {
        switch (request) {
            case START -> refuseIfPrevented();
            case PREVENT_RESTART -> jump();
            case CHECKPOINT -> requestCheckpoint();
            case EXTEND_TIMEOUT -> extendedAtMillis = System.currentTimeMillis();
        }
    }

    private void refuseIfPrevented() throws Exception {
        if (hadJumpedAtStart == null) {
            hadJumpedAtStart =
                    counter().get() - checkpoints().getCheckpointStore().getLatestCheckpointId() > JUMP;
        }
        if (hadJumpedAtStart) {
            throw new SuppressRestartsException(new IllegalStateException(
                    "The job cannot be restarted after the loss of its JobManager, because a sink has committed output that no "
                            + "checkpoint covers, or a source cannot read its records again."));
        }
    }

    private void jump() throws Exception {
        if (!hasJumped) {
            counter().setCount(counter().get() + JUMP);
            hasJumped = true;
        }
    }

    private void requestCheckpoint() {
        if (!checkpointRequested.getAndSet(true)) {
            // As a periodic one, it keeps the minimum pause, and is dropped while the job stops with a savepoint.
            var unused = checkpoints()
                    .triggerCheckpoint(true)
                    .whenComplete((done, failure) -> checkpointRequested.set(false));
        }
    }

    /** A cluster that is set to an adaptive scheduler runs a batch job so, and then keeps no counter for it either. */
    private boolean hasNoCheckpoints() {
        return context.getCheckpointCoordinator() == null;
    }

    private CheckpointCoordinator checkpoints() {
        return requireNonNull(context.getCheckpointCoordinator());
    }

    /** Flink has no accessor for it. */
    private CheckpointIDCounter counter() throws ReflectiveOperationException {
        Field field = CheckpointCoordinator.class.getDeclaredField("checkpointIdCounter");
        field.setAccessible(true);
        return (CheckpointIDCounter) field.get(checkpoints());
    }

    @Override
    public void checkpointCoordinator(long checkpointId, CompletableFuture<byte[]> state) {
        // What is staged from now on may miss this checkpoint.
        checkpointRequested.set(false);
        state.complete(new byte[0]);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    @Override
    public void handleEventFromOperator(int subtask, int attempt, OperatorEvent event) {}

    @Override
    public void notifyCheckpointComplete(long checkpointId) {}

    @Override
    public void resetToCheckpoint(long checkpointId, byte @Nullable [] state) {}

    @Override
    public void subtaskReset(int subtask, long checkpointId) {}

    @Override
    public void executionAttemptFailed(int subtask, int attempt, @Nullable Throwable reason) {}

    @Override
    public void executionAttemptReady(int subtask, int attempt, SubtaskGateway gateway) {}
}
