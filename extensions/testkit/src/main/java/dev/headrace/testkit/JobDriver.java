package dev.headrace.testkit;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.spi.host.stepped.Inlet;
import dev.headrace.datastream.spi.host.stepped.Rehearsal;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job on the test's thread, a record at a time, with a clock that moves only when the test says so.
 *
 * <pre>{@code
 * try (JobDriver job = new JobDriver()) {
 *     TestInput<Purchase> purchases = job.input(Purchase.class);
 *     TestOutput<Revenue> revenue = job.output();
 *     job.start(env -> revenue.record(revenuePerMinute(purchases.stream())));
 *
 *     purchases.send(new Purchase("market", 1_000, 250));
 *     job.advanceWatermark(60_000);
 *     assertEquals(List.of(new Revenue("market", 0, 250)), revenue.take());
 * }
 * }</pre>
 *
 * <p>When a call returns, all that it causes has reached the outputs. If a function throws, the call throws a {@link
 * JobExecutionException}, and the job is down until {@link #crash} restores it.
 */
public final class JobDriver implements AutoCloseable {
    private final Rehearsal rehearsal = new Rehearsal();
    private final List<TestOutput<?>> outputs = new ArrayList<>();
    private @Nullable Consumer<StreamExecutionEnvironment> definition;
    // Set only while the definition runs.
    private @Nullable StreamExecutionEnvironment describing;
    private int parallelism = 1;
    private boolean finished;

    /** A driver with no job yet, whose clock stands at 0. */
    public JobDriver() {}

    public <T> TestInput<T> input(Class<T> type) {
        return input(TypeInformation.of(type));
    }

    public <T> TestInput<T> input(TypeInformation<T> type) {
        return new TestInput<>(this, type);
    }

    public <T> TestOutput<T> output() {
        TestOutput<T> output = new TestOutput<>();
        outputs.add(output);
        return output;
    }

    /**
     * Starts the job that the definition describes, with one subtask for each operator. The definition is called again,
     * with a new environment, for each restore. It must not call {@code execute}.
     */
    public void start(Consumer<StreamExecutionEnvironment> job) {
        start(1, job);
    }

    public void start(int subtasks, Consumer<StreamExecutionEnvironment> job) {
        if (definition != null) {
            throw new IllegalStateException("The job has been started. To go on with another, call restart.");
        }
        restore(subtasks, job);
    }

    /** Moves event time on for all inputs, and for the job's own watermark strategies. It never moves back. */
    public void advanceWatermark(long time) {
        rehearsal.watermark(time);
    }

    /** Processing time, in milliseconds since the epoch. */
    public long now() {
        return rehearsal.now();
    }

    /** Moves processing time on in one jump, also before the start. A timer fires once the clock is past its time. */
    public void advanceClock(Duration span) {
        if (span.isNegative()) {
            throw new IllegalArgumentException("The clock cannot go back, but the span is " + span + ".");
        }
        rehearsal.advanceClock(span.toMillis());
    }

    /** Stores the job's state, and has its sinks commit. */
    public void checkpoint() {
        rehearsal.checkpoint(() -> outputs.forEach(TestOutput::commit));
    }

    /**
     * Throws the running job away, restores the last checkpoint, or starts afresh if there is none, and sends the input
     * since then again. So results since then come again too, in place of those that have not been taken.
     */
    public void crash() {
        crash(parallelism);
    }

    /** As {@link #crash()}, and restores at another parallelism. */
    public void crash(int subtasks) {
        if (finished) {
            throw new IllegalStateException("The job has finished, so it cannot crash. Call crash before finish.");
        }
        restore(subtasks, definition());
    }

    /** A checkpoint and then a crash. Whatever a function keeps outside its state is lost. */
    public void restart() {
        restart(parallelism);
    }

    /** As {@link #restart()}, at another parallelism. */
    public void restart(int subtasks) {
        checkpoint();
        crash(subtasks);
    }

    /** As {@link #restart()}, with a later version of the job. */
    public void restart(Consumer<StreamExecutionEnvironment> job) {
        checkpoint();
        restore(parallelism, job);
    }

    /** Ends the input, which fires the remaining event-time windows and timers, and closes the functions. */
    public JobExecutionResult finish() {
        JobExecutionResult result = rehearsal.finish();
        finished = true;
        return result;
    }

    /** Closes the functions without ending the input, and deletes the checkpoints. */
    @Override
    public void close() {
        rehearsal.close();
    }

    private void restore(int subtasks, Consumer<StreamExecutionEnvironment> job) {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(subtasks);
        describing = env;
        try {
            job.accept(env);
        } finally {
            describing = null;
        }
        definition = job;
        parallelism = subtasks;
        rehearsal.stop();
        outputs.forEach(TestOutput::rollBack);
        // Nothing reads this one, so it is no part of the job that it leads to.
        Inlet<Void> handle = new Inlet<>(Types.VOID);
        handle.addTo(env);
        rehearsal.start(handle);
    }

    private Consumer<StreamExecutionEnvironment> definition() {
        if (definition == null) {
            throw new IllegalStateException("The job has not been started.");
        }
        return definition;
    }

    StreamExecutionEnvironment describing() {
        if (describing == null) {
            throw new IllegalStateException("An input has a stream only inside the definition that is given to start.");
        }
        return describing;
    }

    Rehearsal rehearsal() {
        return rehearsal;
    }
}
