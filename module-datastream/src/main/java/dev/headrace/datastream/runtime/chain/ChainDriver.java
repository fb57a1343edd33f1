package dev.headrace.datastream.runtime.chain;

import static dev.headrace.datastream.runtime.chain.OperatorChain.call;
import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.core.SourceInput;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.support.Closer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes one subtask's chain through its life. Hosts decide when a checkpoint is due and when the input has ended; the
 * order of what then happens stands here alone.
 *
 * <p><b>Calls:</b> {@link #open}; records, mail and checkpoints; if the input ends, {@link #finish}, which further
 * checkpoints may follow; and {@link #close} in any case.
 *
 * <p>A function may catch the failure of an operator that it has emitted to. So each step that makes work final first
 * asks the host whether anything has failed.
 *
 * <p><b>Thread:</b> the task's.
 */
public final class ChainDriver {
    private final ChainHost host;
    private final Specializer specializer;
    private final OperatorChain chain;
    private @Nullable CommitWatch commits;
    private boolean finished;

    /** Makes the operators, and their ways out. */
    public ChainDriver(JobGraph job, JobVertex vertex, ChainHost host) {
        this.host = host;
        specializer = new Specializer(vertex.signature());
        chain = new OperatorChain(job, vertex, host, specializer);
    }

    /** Any thread may call this. */
    public OperatorChain chain() {
        return chain;
    }

    /** For the classes that feed the chain. */
    public Specializer specializer() {
        return specializer;
    }

    /** Null if the chain is fed from outside. */
    public @Nullable SourceInput source() {
        return chain.head() instanceof SourceInput source ? source : null;
    }

    /** Opens the operators downstream first, so that each can emit while it opens. */
    public void open() {
        boolean committing = false;
        for (Iterator<ChainedOperator> upwards = chain.operators().descendingIterator(); upwards.hasNext(); ) {
            ChainedOperator operator = upwards.next();
            call(operator, ChainedOperator::open);
            committing |= operator.commits();
        }
        commits = new CommitWatch(host, chain.operators().getFirst(), committing);
    }

    public void flush() throws IOException {
        flushAfter(ChainContext.TASK);
    }

    /** Flushes the operators with a higher id, so none that is upstream of that one, and then the exchanges. */
    public void flushAfter(int id) throws IOException {
        for (ChainedOperator operator : chain.operators()) {
            if (operator.id() > id) {
                call(operator, chained -> chained.operator().flush());
            }
        }
        host.flushExchanges();
    }

    /**
     * Takes part in a checkpoint, between two records or after {@link #finish}. Operators may emit while they prepare, so
     * the barrier leaves after that, and before their state is frozen. The end of a finished chain's output stands for
     * its barrier.
     *
     * @param suspends whether the chain gets no more input after this checkpoint
     * @return one for each of {@link JobVertex#operators}, in that order, which the caller closes
     */
    public List<OperatorSnapshot> snapshot(SnapshotRequest request, boolean suspends) throws Exception {
        SourceInput source = source();
        if (suspends && !finished && source != null) {
            source.suspend();
        }
        requireNonNull(commits).snapshotTaken(request.checkpointId());
        eachOperator(operator -> operator.prepareSnapshot(request));
        host.throwIfFailing();
        if (!finished) {
            host.sendBarrier(request.checkpointId());
        }
        List<OperatorSnapshot> snapshots = new ArrayList<>();
        try {
            eachOperator(operator -> snapshots.add(operator.snapshot(request)));
        } catch (RuntimeException e) {
            snapshots.forEach(new Closer()::close);
            throw e;
        }
        return snapshots;
    }

    /** Has the operators commit. Only then does the source hear of the checkpoint. */
    public void checkpointCompleted(long checkpointId) throws Exception {
        eachOperator(operator -> operator.checkpointCompleted(checkpointId));
        host.throwIfFailing();
        call(chain.operators().getFirst(), head -> requireNonNull(commits).completed(checkpointId));
    }

    public void checkpointAborted(long checkpointId) {
        eachOperator(operator -> operator.checkpointAborted(checkpointId));
    }

    /** The input has ended. The operators emit what they still hold, and then the output ends. */
    public void finish() throws Exception {
        chain.finish();
        host.throwIfFailing();
        requireNonNull(commits).inputEnded();
        host.endExchanges();
        finished = true;
    }

    public boolean isFinished() {
        return finished;
    }

    /** Closes all that was opened, whatever throws. */
    public void close() throws Exception {
        chain.close();
    }

    private void eachOperator(OperatorChain.Step step) {
        for (ChainedOperator operator : chain.operators()) {
            call(operator, step);
        }
    }
}
