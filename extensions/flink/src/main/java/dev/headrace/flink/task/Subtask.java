package dev.headrace.flink.task;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.runtime.embedded.RestartPolicy;
import dev.headrace.datastream.runtime.operators.sink.SinkOperator;
import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.flink.connectors.Outlet;
import dev.headrace.flink.exchange.Chunk;
import dev.headrace.flink.plan.JobPlan;
import dev.headrace.flink.plan.Role;
import dev.headrace.flink.source.Turn;
import dev.headrace.flink.state.StateKeeper;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * One subtask of a chain, driven by a Flink operator. Flink's mail runs between two of these calls, so a checkpoint
 * never meets a record halfway.
 *
 * <p><b>Thread:</b> the Flink task's.
 */
final class Subtask {
    // Also how long a slow source may keep Flink's mail waiting.
    private static final long LONGEST_FLUSH_INTERVAL = 100;
    private static final long TOTALS_INTERVAL = 2_000;

    private final FlinkTask task;
    private final MailboxExecutor flinkMail;
    private final JobGraph graph;
    private final JobVertex vertex;
    private final List<StateKeeper> keepers;
    private final ScheduledThreadPoolExecutor timers;
    private final TaskMailbox mailbox;
    private final FlinkHost host;
    private final long flushInterval;
    private final AtomicBoolean mailAnnounced = new AtomicBoolean();
    private @Nullable OperatorChain chain;
    private @Nullable ChunkInput chunks;
    private @Nullable Turn turns;
    private boolean flushDue;
    // Whether the source had more at its last turn.
    private boolean busy = true;
    private boolean finished;

    Subtask(JobPlan shipped, int head, StreamOperatorParameters<Object> parameters) {
        task = new FlinkTask(parameters.getContainingTask());
        flinkMail = parameters.getMailboxExecutor();
        boolean outlet = shipped.steps().get(head).role() == Role.NATIVE_SINK;
        JobPlan plan = outlet ? shipped.with(head, SinkOperator.recipe(new Outlet(parameters.getOutput()))) : shipped;
        graph = plan.toGraph(task.localize(plan.config()), head, task.info().getNumberOfParallelSubtasks());
        vertex = graph.vertices().stream()
                .filter(candidate -> candidate.head().id() == head)
                .findFirst()
                .orElseThrow();
        keepers = outlet ? List.of() : StateKeeper.after(parameters.getOutput());
        timers = new ScheduledThreadPoolExecutor(
                1, new ExecutorThreadFactory("headrace timers"), new ThreadPoolExecutor.DiscardPolicy());
        timers.setRemoveOnCancelPolicy(true);
        mailbox = new TaskMailbox(timers, this::flushAfter, this::announceMail);
        host = new FlinkHost(task, parameters.getOutput(), graph, vertex, mailbox, keepers, plan);
        long timeout = plan.config().getBufferTimeout();
        flushInterval = timeout < 0 ? LONGEST_FLUSH_INTERVAL : Math.max(1, Math.min(timeout, LONGEST_FLUSH_INTERVAL));
    }

    void open() {
        run(() -> {
            task.task().getCancelables().registerCloseable(mailbox::close);
            host.restarts().check();
            Specializer specializer = new Specializer(vertex.signature());
            OperatorChain built = new OperatorChain(graph, vertex, host, specializer);
            chain = built;
            if (!vertex.inputs().isEmpty()) {
                chunks = new ChunkInput(graph, vertex, task.producers(), built, mailbox);
                chunks.open(built, host, specializer);
            }
            built.open();
            for (StateKeeper keeper : keepers) {
                keeper.releaseRestored();
            }
            keepPublishingTotals();
        });
    }

    void take(Turn turn) {
        turns = turn;
        run(() -> {
            TaskInput source = (TaskInput) chain().head();
            source.addSplits(turn.takeSplits());
            mailbox.drain();
            if (busy) {
                worked();
            }
            TaskInput.Status status = source.emitNext();
            busy = status == TaskInput.Status.MORE;
            if (status == TaskInput.Status.DRY) {
                flush();
            }
            turn.end(status);
        });
    }

    void accept(int input, Chunk chunk) {
        run(() -> {
            worked();
            requireNonNull(chunks).accept(input, chunk);
            if (!task.hasInput()) {
                flush();
            }
        });
    }

    void endInput(int input) {
        run(() -> {
            worked();
            requireNonNull(chunks).end(input);
        });
    }

    /** Passes on what a source of Flink's has emitted. */
    void relay(Relayed element) {
        run(() -> {
            worked();
            element.passTo(chain().head());
        });
    }

    /** Sees to it that what has just been written leaves in time, should the task never run dry. */
    private void worked() {
        if (!flushDue) {
            flushDue = true;
            var unused = mailbox.schedule(flushInterval, () -> {
                flushDue = false;
                flush();
            });
        }
    }

    /** Any thread may call this. */
    private void announceMail() {
        if (!mailAnnounced.getAndSet(true)) {
            try {
                flinkMail.execute(this::readMail, "Headrace's mail");
            } catch (RejectedExecutionException ended) {
                mailbox.close();
            } catch (OutOfMemoryError e) {
                // Nobody would read the mail. If this fails too, the next sender tries again.
                mailAnnounced.set(false);
                task.environment().failExternally(e);
            }
        }
    }

    private void readMail() {
        mailAnnounced.set(false);
        // What a timer or an answer emitted after the last savepoint would be emitted again by the next run.
        if (finished || host.isStopping()) {
            return;
        }
        run(() -> {
            mailbox.drain();
            if (turns != null) {
                turns.wake();
            } else if (!task.hasInput()) {
                flush();
            }
        });
    }

    private void flush() throws IOException {
        flushAfter(-1);
    }

    private void flushAfter(int operator) throws IOException {
        chain().flushAfter(operator);
        host.flushExchanges();
    }

    private void keepPublishingTotals() {
        JobReport soFar = new JobReport();
        chain().addTotalsTo(soFar);
        Totals.publish(soFar, task.environment().getAccumulatorRegistry());
        var unused = mailbox.schedule(TOTALS_INTERVAL, this::keepPublishingTotals);
    }

    /** Before Flink sends the barrier on. */
    void snapshot(long flinkId) {
        run(() -> {
            long offset = host.start().idOffset();
            SnapshotRequest request = new SnapshotRequest(flinkId + offset, mailbox.now(), true);
            chain().prepareSnapshot(request);
            mailbox.throwIfFailing();
            if (!finished) {
                host.flushExchanges();
            }
            List<OperatorSnapshot> snapshots = chain().snapshot(request);
            for (int i = 0; i < snapshots.size(); i++) {
                if (keepers.isEmpty()) {
                    snapshots.get(i).close();
                } else {
                    keepers.get(i).keep(snapshots.get(i), offset);
                }
            }
        });
    }

    void checkpointCompleted(long flinkId) {
        run(() -> chain().checkpointCompleted(flinkId + host.start().idOffset()));
    }

    void checkpointAborted(long flinkId) {
        run(() -> chain().checkpointAborted(flinkId + host.start().idOffset()));
    }

    /** The input has ended, or the job is being drained. */
    void finish() {
        run(() -> {
            TaskInput rest = chain().head() instanceof TaskInput source ? source : chunks;
            if (rest != null) {
                rest.windDown();
                readAll(rest);
            }
            mailbox.drain();
            chain().finish();
            mailbox.throwIfFailing();
            host.flushExchanges();
            finished = true;
        });
    }

    private void readAll(TaskInput rest) throws Exception {
        for (TaskInput.Status status = rest.emitNext(); status != TaskInput.Status.ENDED; status = rest.emitNext()) {
            if (status == TaskInput.Status.DRY) {
                flush();
                mailbox.await();
            }
            mailbox.drain();
        }
    }

    void close() {
        finished = true;
        mailbox.close();
        timers.shutdownNow();
        run(() -> {
            Closer closer = new Closer();
            if (chunks != null) {
                closer.close(chunks);
            }
            if (chain != null) {
                closer.close(chain::close);
            }
            host.close(closer);
            closer.rethrow();
            Totals.publish(host.report(), task.environment().getAccumulatorRegistry());
            if (host.attempt() > 0 && host.restoredCheckpoint().isPresent() && Totals.hasAny(host.report())) {
                Log.warn(
                        "Flink has restarted \"" + vertex.name()
                                + "\", so its accumulators and its counts of dropped records lack what came before the checkpoint.");
            }
        });
    }

    private OperatorChain chain() {
        return requireNonNull(chain);
    }

    /** Names the operator in what is thrown, and tells Flink if a restart would not help. */
    private void run(Mailbox.Mail work) {
        try {
            work.run();
        } catch (Throwable thrown) {
            OperatorFailure blamed = host.infoOf(vertex.head()).failure(thrown);
            RuntimeException failure = blamed.toJobFailure();
            throw host.restarts().isPrevented() || RestartPolicy.isFinal(failure)
                    ? new SuppressRestartsException(Reportable.of(failure))
                    : Reportable.of(failure);
        }
    }

    /** A record, a watermark or a change of idleness. */
    interface Relayed {
        void passTo(Output<Object> head);
    }
}
