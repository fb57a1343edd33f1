package dev.headrace.datastream.spi.host.stepped;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.stepped.SteppedExecution;
import dev.headrace.datastream.runtime.storage.CheckpointStore;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.datastream.spi.support.Times;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A stepped job across its crashes: the run that is on, the newest checkpoint, and the input since then, which the next
 * run gets again. The job settles after every step, and a failure is a {@link JobExecutionException} that ends the run.
 */
public final class Rehearsal {
    private final JobID id = new JobID();
    private final List<Consumer<SteppedExecution>> sinceCheckpoint = new ArrayList<>();
    private @Nullable SteppedExecution run;
    private @Nullable CheckpointStore store;
    private @Nullable StoredCheckpoint checkpoint;
    private JobReport totalsAtCheckpoint = new JobReport();
    private JobReport totalsBeforeRun = new JobReport();
    private String whyNoRun = "has not been started";
    private int attempts;
    private long now;

    /** Starts the inlet's job from the newest checkpoint, if there is one. The run before must have been stopped. */
    public void start(Inlet<?> inlet) {
        JobGraph graph = inlet.job();
        totalsBeforeRun = totalsAtCheckpoint;
        guarded(() -> {
            SteppedExecution.Start start = new SteppedExecution.Start(id, attempts++, now, checkpoint);
            run = new SteppedExecution(graph, StateBackends.of(graph.streams().config()), start);
            run.settle();
        });
        sinceCheckpoint.forEach(this::play);
    }

    public <T> void send(Inlet<T> inlet, T value, long timestamp) {
        T kept = config().serializerFor(inlet.getProducedType()).copy(value);
        feed(inlet, output -> output.collect(kept, timestamp));
    }

    public void idle(Inlet<?> inlet, boolean idle) {
        feed(inlet, output -> output.idle(idle));
    }

    private void feed(Inlet<?> inlet, Consumer<Output<Object>> step) {
        requireRead(inlet);
        input(execution -> execution.entriesOf(inlet).forEach(entry -> step.accept(entry.output())));
    }

    public void watermark(Inlet<?> inlet, long time) {
        requireRead(inlet);
        input(execution -> execution.watermark(List.of(inlet), time));
    }

    public void watermark(long time) {
        input(execution -> execution.watermark(execution.inlets(), time));
    }

    private void requireRead(Inlet<?> inlet) {
        if (running().entriesOf(inlet).isEmpty()) {
            throw new IllegalStateException(
                    "No operator of the job reads this input of %s. Use its stream() in the job."
                            .formatted(inlet.getProducedType()));
        }
    }

    private void input(Consumer<SteppedExecution> step) {
        running();
        sinceCheckpoint.add(step);
        play(step);
    }

    private void play(Consumer<SteppedExecution> step) {
        SteppedExecution execution = running();
        guarded(() -> {
            step.accept(execution);
            execution.settle();
        });
    }

    public long now() {
        return run == null ? now : run.clock().now();
    }

    public void advanceClock(long millis) {
        now = Times.plus(now(), millis);
        SteppedExecution execution = run;
        if (execution != null) {
            guarded(() -> {
                execution.clock().advanceTo(now);
                execution.settle();
            });
        }
    }

    /** {@code stored} runs once the checkpoint counts, even if a sink then fails to commit. */
    public void checkpoint(Runnable stored) {
        SteppedExecution execution = running();
        guarded(() -> {
            store(execution, stored);
            execution.settle();
        });
    }

    private void store(SteppedExecution execution, Runnable stored) throws Exception {
        if (store == null) {
            Path temporary = Path.of(config().getTempDirectories().get(0));
            store = CheckpointStore.open(execution.getJobName(), null, 1, temporary);
        }
        StoredCheckpoint published = execution.publish(store, false, () -> {});
        checkpoint = published;
        sinceCheckpoint.clear();
        totalsAtCheckpoint = totalsOf(execution);
        stored.run();
        execution.announce(published);
    }

    /** Ends the input, has sinks commit, and closes the operators. */
    public JobExecutionResult finish() {
        SteppedExecution execution = running();
        guarded(() -> {
            execution.finish();
            if (config().isCheckpointingEnabled()) {
                store(execution, () -> {});
            }
            endRun("has finished");
        });
        return totalsOf(execution).toResult(id, Duration.ZERO);
    }

    private JobReport totalsOf(SteppedExecution execution) {
        JobReport totals = new JobReport();
        totals.addAll(totalsBeforeRun);
        execution.addTotalsTo(totals);
        return totals;
    }

    /** Closes the operators without ending their input. */
    public void stop() {
        guarded(() -> endRun("has been stopped"));
    }

    public void close() {
        Closer closer = new Closer();
        closer.close(() -> endRun("has been closed"));
        if (store != null) {
            closer.close(store);
        }
        guarded(closer::rethrow);
    }

    private void endRun(String why) throws Exception {
        SteppedExecution ending = run;
        now = now();
        run = null;
        whyNoRun = why;
        if (ending != null) {
            ending.close();
        }
    }

    private void guarded(Mailbox.Mail step) {
        try {
            step.run();
        } catch (Exception e) {
            new Closer().close(() -> endRun("has failed"));
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            if (e instanceof OperatorFailure failure) {
                throw failure.toJobFailure();
            }
            throw e instanceof RuntimeException unchecked
                    ? unchecked
                    : new JobExecutionException("The job failed: " + e, e);
        }
    }

    private ExecutionConfig config() {
        return running().graph().streams().config();
    }

    private SteppedExecution running() {
        if (run == null) {
            throw new IllegalStateException("The job " + whyNoRun + ".");
        }
        return run;
    }
}
