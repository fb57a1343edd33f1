package dev.headrace.datastream.spi.host;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.runtime.batch.BatchResources;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.chain.SubtaskInfo;
import dev.headrace.datastream.runtime.core.SourceInput;
import dev.headrace.datastream.runtime.task.ChainInput;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.sort.BinarySorter;
import dev.headrace.network.InputGate;
import dev.headrace.network.SpanningRecordDeserializer;
import dev.headrace.network.WaitTime;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * One subtask of a chain, for a {@link Host} that owns the thread, carries the buffers and coordinates checkpoints.
 *
 * <p><b>Calls:</b> {@link #open}; input, mail and checkpoints; if the input ends, {@link #finish}, which further
 * checkpoints may follow; and {@link #close} in any case. Pass whatever they throw to {@link #blame}.
 *
 * <p><b>Thread:</b> one for all calls, but for {@link #cancel}.
 */
public final class HostedChain {
    /** How a source's turn has ended. */
    public enum SourceStatus {
        MORE,
        /** Nothing is at hand. Mail arrives when that changes. */
        DRY,
        ENDED
    }

    private final JobGraph graph;
    private final JobVertex vertex;
    private final HostAdapter host;
    private @Nullable BatchResources disk;
    private @Nullable ChainInput input;

    /** {@code timers} delays mail, and stays the caller's. */
    public HostedChain(JobGraph graph, JobVertex vertex, Host host, ScheduledExecutorService timers) {
        this.graph = graph;
        this.vertex = vertex;
        this.host = new HostAdapter(graph, vertex, host, timers);
    }

    /** Takes the number of channels of each of the vertex's inputs. Channels are numbered through all inputs, in that order. */
    public void open(int... channelsByInput) throws IOException {
        host.makeChain();
        List<StreamEdge> edgeByChannel = new ArrayList<>();
        for (int i = 0; i < channelsByInput.length; i++) {
            edgeByChannel.addAll(
                    Collections.nCopies(channelsByInput[i], vertex.inputs().get(i)));
        }
        BinarySorter sorter = null;
        if (graph.isSortedByKey(vertex)) {
            disk = new BatchResources(graph);
            sorter = disk.newSorter(host.memory(), headInfo());
        }
        input = new ChainInput(host, edgeByChannel, HostedChain::refuseBarrier, sorter);
        host.driver().open();
    }

    private static void refuseBarrier(int channel, long checkpointId) throws MalformedDataException {
        throw new MalformedDataException("A buffer holds a barrier, but hosted chains write none.");
    }

    /** Gives the chain's source these further splits, and lets it read for a while. */
    public SourceStatus readSource(List<? extends Serializable> newSplits) throws Exception {
        SourceInput source = requireNonNull(host.driver().source(), "The chain has no source.");
        source.addSplits(newSplits);
        runMail();
        return switch (source.emitNext()) {
            case MORE -> SourceStatus.MORE;
            case DRY -> SourceStatus.DRY;
            case ENDED -> SourceStatus.ENDED;
        };
    }

    /** Passes on all that has arrived at the gate. Nothing is left but the start of a record. */
    public void read(InputGate gate) throws Exception {
        for (SpanningRecordDeserializer frames = gate.poll(); frames != null; frames = gate.poll()) {
            requireNonNull(input).read(frames);
            runMail();
        }
    }

    /** One of the vertex's inputs has ended. Producers that had finished before a restore send no last watermark. */
    public void endInput(int index) {
        requireNonNull(input).end(vertex.inputs().get(index));
    }

    /** Takes the records and the time of a source that the host reads itself. */
    public Output<Object> head() {
        return host.driver().chain().head();
    }

    /** For the host's own timers. */
    public Mailbox mailbox() {
        return host.mailbox();
    }

    /** Runs the mail that has arrived. A chain that has finished drops it. */
    public void runMail() throws Exception {
        host.mailbox().drain();
    }

    /** Hands over all output that is only being batched. Call it when the input runs dry, and now and then. */
    public void flush() throws IOException {
        if (!host.driver().isFinished()) {
            host.driver().flush();
        }
    }

    /**
     * Takes part in a checkpoint. All output that belongs to it is flushed, so the host's barrier may follow at once.
     *
     * @return one for each of the vertex's operators, in that order, which the caller closes
     */
    public List<OperatorSnapshot> snapshot(SnapshotRequest request) throws Exception {
        return host.driver().snapshot(request, false);
    }

    public void checkpointCompleted(long checkpointId) throws Exception {
        host.driver().checkpointCompleted(checkpointId);
    }

    public void checkpointAborted(long checkpointId) {
        host.driver().checkpointAborted(checkpointId);
    }

    /** The input has ended, or the job is being drained. Passes on what a source or a sorter still holds, and ends the output. */
    public void finish() throws Exception {
        SourceInput source = host.driver().source();
        if (source != null) {
            source.windDown();
        }
        host.readAll(source != null ? source : requireNonNull(input), new WaitTime());
        host.driver().finish();
        host.mailbox().quiesce();
    }

    /** As they are now, or were on closing. */
    public ChainTotals totals() {
        JobReport totals = new JobReport();
        totals.addAll(host.report());
        OperatorChain chain = host.chainIfAny();
        if (chain != null) {
            chain.addTotalsTo(totals);
        }
        return new ChainTotals(totals.accumulators(), totals.lateRecords(), totals.deadLetters());
    }

    /** Names the operator that has failed, or else the chain's head. */
    public JobExecutionException blame(Throwable thrown) {
        return headInfo().failure(thrown).toJobFailure();
    }

    private SubtaskInfo headInfo() {
        return new SubtaskInfo(vertex.head(), host.subtaskIndex(), host.attempt());
    }

    /** Takes no more mail, and makes a call that is waiting throw. Any thread may call this. */
    public void cancel() {
        host.mailbox().close();
    }

    /** Closes all that was opened, whatever throws. */
    public void close() throws Exception {
        cancel();
        Closer closer = new Closer();
        if (input != null) {
            closer.close(input);
        }
        if (disk != null) {
            closer.close(disk);
        }
        closer.close(host::closeChain);
        closer.close(host::closeExchanges);
        closer.rethrow();
    }
}
