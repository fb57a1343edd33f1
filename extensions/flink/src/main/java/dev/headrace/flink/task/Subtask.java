package dev.headrace.flink.task;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.host.ChainTotals;
import dev.headrace.datastream.spi.host.Failures;
import dev.headrace.datastream.spi.host.HostedChain;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.flink.connectors.NativeSinkOutlet;
import dev.headrace.flink.exchange.Chunk;
import dev.headrace.flink.exchange.ChunkReceiver;
import dev.headrace.flink.plan.Role;
import dev.headrace.flink.plan.Shipment;
import dev.headrace.flink.source.Turn;
import dev.headrace.flink.state.StateKeeper;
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
    private final JobVertex vertex;
    private final List<StateKeeper> keepers;
    private final ScheduledThreadPoolExecutor timers;
    private final FlinkHost host;
    private final HostedChain chain;
    private final long flushInterval;
    private final AtomicBoolean mailAnnounced = new AtomicBoolean();
    private @Nullable ChunkReceiver chunks;
    private @Nullable Turn turns;
    private boolean flushDue;
    // Whether the source had more at its last turn.
    private boolean busy = true;
    private boolean closed;

    Subtask(Shipment shipped, int head, StreamOperatorParameters<Object> parameters) {
        task = new FlinkTask(parameters.getContainingTask());
        flinkMail = parameters.getMailboxExecutor();
        boolean outlet = shipped.roleOf(head) == Role.NATIVE_SINK;
        Shipment plan = outlet
                ? shipped.with(head, new OperatorPlan.Write<>(new NativeSinkOutlet(parameters.getOutput())))
                : shipped;
        JobGraph graph =
                plan.toGraph(task.localize(plan.config()), head, task.info().getNumberOfParallelSubtasks());
        vertex = graph.vertices().stream()
                .filter(candidate -> candidate.head().id() == head)
                .findFirst()
                .orElseThrow();
        keepers = outlet ? List.of() : StateKeeper.after(parameters.getOutput());
        timers = new ScheduledThreadPoolExecutor(
                1, new ExecutorThreadFactory("headrace timers"), new ThreadPoolExecutor.DiscardPolicy());
        timers.setRemoveOnCancelPolicy(true);
        host = new FlinkHost(task, parameters.getOutput(), graph, vertex, this::announceMail, keepers, plan);
        chain = new HostedChain(graph, vertex, host, timers);
        long timeout = plan.config().getBufferTimeout();
        flushInterval = timeout < 0 ? LONGEST_FLUSH_INTERVAL : Math.max(1, Math.min(timeout, LONGEST_FLUSH_INTERVAL));
    }

    void open() {
        run(() -> {
            task.task().getCancelables().registerCloseable(chain::cancel);
            host.restarts().check();
            int[] producers = vertex.inputs().isEmpty() ? new int[0] : task.producers();
            chunks = new ChunkReceiver(producers);
            chain.open(producers);
            for (StateKeeper keeper : keepers) {
                keeper.releaseRestored();
            }
            keepPublishingTotals();
        });
    }

    void take(Turn turn) {
        turns = turn;
        run(() -> {
            if (busy) {
                worked();
            }
            HostedChain.SourceStatus status = chain.readSource(turn.takeSplits());
            busy = status == HostedChain.SourceStatus.MORE;
            if (status == HostedChain.SourceStatus.DRY) {
                chain.flush();
            }
            turn.end(status);
        });
    }

    void accept(int input, Chunk chunk) {
        run(() -> {
            worked();
            requireNonNull(chunks).add(input, chunk);
            chain.read(chunks.gate());
            if (!task.hasInput()) {
                chain.flush();
            }
        });
    }

    void endInput(int input) {
        run(() -> {
            worked();
            chain.endInput(input);
        });
    }

    /** Passes on what a source of Flink's has emitted. */
    void relay(Relayed element) {
        run(() -> {
            worked();
            element.passTo(chain.head());
        });
    }

    /** Sees to it that what has just been written leaves in time, should the task never run dry. */
    private void worked() {
        if (!flushDue) {
            flushDue = true;
            var unused = chain.mailbox().schedule(flushInterval, () -> {
                flushDue = false;
                chain.flush();
            });
        }
    }

    /** Any thread may call this. */
    private void announceMail() {
        if (!mailAnnounced.getAndSet(true)) {
            try {
                flinkMail.execute(this::readMail, "Headrace's mail");
            } catch (RejectedExecutionException ended) {
                chain.cancel();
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
        if (closed || host.isStopping()) {
            return;
        }
        run(() -> {
            chain.runMail();
            if (turns != null) {
                turns.wake();
            } else if (!task.hasInput()) {
                chain.flush();
            }
        });
    }

    private void keepPublishingTotals() {
        Totals.publish(chain.totals(), task.environment().getAccumulatorRegistry());
        var unused = chain.mailbox().schedule(TOTALS_INTERVAL, this::keepPublishingTotals);
    }

    /** Before Flink sends the barrier on. */
    void snapshot(long flinkId) {
        run(() -> {
            long offset = host.start().idOffset();
            SnapshotRequest request =
                    new SnapshotRequest(flinkId + offset, chain.mailbox().now(), true);
            List<OperatorSnapshot> snapshots = chain.snapshot(request);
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
        run(() -> chain.checkpointCompleted(flinkId + host.start().idOffset()));
    }

    void checkpointAborted(long flinkId) {
        run(() -> chain.checkpointAborted(flinkId + host.start().idOffset()));
    }

    /** The input has ended, or the job is being drained. */
    void finish() {
        run(chain::finish);
    }

    void close() {
        closed = true;
        timers.shutdownNow();
        run(() -> {
            Closer closer = new Closer();
            closer.close(chain::close);
            closer.close(host::releaseMemory);
            closer.rethrow();
            ChainTotals totals = chain.totals();
            Totals.publish(totals, task.environment().getAccumulatorRegistry());
            if (host.attempt() > 0 && host.restoredCheckpoint().isPresent() && !totals.isEmpty()) {
                Log.warn(
                        "Flink has restarted \"" + vertex.name()
                                + "\", so its accumulators and its counts of dropped records lack what came before the checkpoint.");
            }
        });
    }

    /** Names the operator in what is thrown, and tells Flink if a restart would not help. */
    private void run(Mailbox.Mail work) {
        try {
            work.run();
        } catch (Throwable thrown) {
            JobExecutionException failure = chain.blame(thrown);
            throw host.restarts().isPrevented() || Failures.isFinal(failure)
                    ? new SuppressRestartsException(Reportable.of(failure))
                    : Reportable.of(failure);
        }
    }

    /** A record, a watermark or a change of idleness. */
    interface Relayed {
        void passTo(Output<Object> head);
    }
}
