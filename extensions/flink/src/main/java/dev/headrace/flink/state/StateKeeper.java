package dev.headrace.flink.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.flink.types.PassingType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.KeyGroupStatePartitionStreamProvider;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Stands for one of our operators in Flink's graph, and holds its state and metrics under its name. No record of the
 * job passes it. Flink matches state operator by operator, so a savepoint still fits when our chains have changed.
 *
 * <p>The keepers of a chain follow the Flink operator that runs it, in the same task, and are opened before it.
 */
public final class StateKeeper extends AbstractStreamOperator<Object>
        implements OneInputStreamOperator<Object, Object> {
    public static final TypeInformation<Object> INPUT = new PassingType<>(Object.class, null);
    private static final long serialVersionUID = 1L;
    private static final StateHeader ID_OFFSET =
            new StateHeader("headrace.id-offset", "id offset", "long", new byte[0]);

    private transient long idOffset;
    private transient boolean stopping;
    private transient @Nullable KeyGroupSpool spool;
    private transient @Nullable RestoredState restored;
    private transient @Nullable OperatorSnapshot pending;

    /** The keepers that are chained to this output, in their order. */
    public static List<StateKeeper> after(Output<StreamRecord<Object>> output) {
        RollCall call = new RollCall(new ArrayList<>());
        output.collect(new StreamRecord<>(call));
        return call.present();
    }

    private record RollCall(List<StateKeeper> present) {}

    @Override
    public void processElement(StreamRecord<Object> record) {
        ((RollCall) record.getValue()).present().add(this);
        output.collect(record);
    }

    /** It is keyed only because Flink gives raw keyed state to no other. */
    @Override
    @SuppressWarnings("rawtypes")
    public void setKeyContextElement1(StreamRecord record) {}

    @Override
    protected boolean isUsingCustomRawKeyedState() {
        return true;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        if (!context.isRestored()) {
            return;
        }
        for (KeyGroupStatePartitionStreamProvider group : context.getRawKeyedStateInputs()) {
            if (spool == null) {
                spool = new KeyGroupSpool(
                        Path.of(getRuntimeContext().getTaskManagerRuntimeInfo().getTmpDirectories()[0]),
                        getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks() == 1);
            }
            spool.add(group.getKeyGroupId(), group.getStream());
        }
        List<ListPart> lists = new ArrayList<>();
        for (ListPart list : new StoredLists(context.getOperatorStateStore()).read()) {
            if (list.header().kind().equals(ID_OFFSET.kind())) {
                idOffset = ByteBuffer.wrap(list.elements().get(0)).getLong();
            } else {
                lists.add(list);
            }
        }
        restored = new RestoredState(
                context.getRestoredCheckpointId().orElseThrow(),
                lists,
                spool == null ? List.of() : spool.parts(),
                List.of());
    }

    /**
     * What is added to Flink's checkpoint ids to give ours. Flink counts from 1 again after a start from an embedded
     * savepoint, and sinks count on ids that only rise.
     */
    public long idOffset() {
        return idOffset;
    }

    /** What Flink has restored, if anything, under Flink's id. It can be read until {@link #releaseRestored}. */
    public @Nullable RestoredState restored() {
        return restored;
    }

    public void releaseRestored() throws IOException {
        restored = null;
        if (spool != null) {
            spool.close();
            spool = null;
        }
    }

    /** Takes over what goes into the checkpoint that Flink is about to take. */
    public void keep(OperatorSnapshot snapshot, long offset) throws IOException {
        idOffset = offset;
        dropPending();
        pending = snapshot;
    }

    private void dropPending() throws IOException {
        OperatorSnapshot dropped = pending;
        pending = null;
        if (dropped != null) {
            dropped.close();
        }
    }

    @Override
    public OperatorSnapshotFutures snapshotState(
            long checkpointId, long timestamp, CheckpointOptions options, CheckpointStreamFactory storage)
            throws Exception {
        stopping |= options.getCheckpointType() instanceof SavepointType savepoint && savepoint.isSynchronous();
        OperatorSnapshot snapshot = requireNonNull(pending, "The chain has taken no snapshot.");
        try {
            new StoredLists(getOperatorStateBackend()).replaceWith(listsOf(snapshot));
            OperatorSnapshotFutures futures = super.snapshotState(checkpointId, timestamp, options, storage);
            if (!snapshot.keyed().isEmpty()) {
                futures.getKeyedStateRawFuture().cancel(true);
                futures.setKeyedStateRawFuture(new KeyGroupWriter(snapshot, ownGroups(), storage)
                        .toAsyncSnapshotFutureTask(getContainingTask().getCancelables()));
                pending = null;
            }
            return futures;
        } finally {
            dropPending();
        }
    }

    /**
     * The offset is broadcast, so that it also reaches a subtask in the place of one that had finished. An operator
     * without state holds neither it nor marks, or it could not be removed.
     */
    private List<ListPart> listsOf(OperatorSnapshot snapshot) {
        List<ListPart> lists = new ArrayList<>(snapshot.lists());
        if (!snapshot.holdsState()) {
            lists.removeIf(list -> list.header().isMark());
        }
        if (idOffset != 0 && !(lists.isEmpty() && snapshot.keyed().isEmpty())) {
            byte[] offset = ByteBuffer.allocate(Long.BYTES).putLong(idOffset).array();
            lists.add(new ListPart(ID_OFFSET, ListPart.Distribution.BROADCAST, List.of(offset)));
        }
        return lists;
    }

    /** Whether Flink has taken the savepoint with which the job stops. */
    public boolean isStopping() {
        return stopping;
    }

    private KeyGroupRange ownGroups() {
        var task = getRuntimeContext().getTaskInfo();
        return KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex(
                task.getMaxNumberOfParallelSubtasks(),
                task.getNumberOfParallelSubtasks(),
                task.getIndexOfThisSubtask());
    }

    @Override
    public void close() throws Exception {
        try {
            dropPending();
            releaseRestored();
        } finally {
            super.close();
        }
    }
}
