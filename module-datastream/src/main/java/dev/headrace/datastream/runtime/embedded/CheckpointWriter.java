package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.storage.PendingCheckpoint;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.support.Closer;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One checkpoint on its way to the disk: which tasks have taken part, and whose parts are still being written.
 *
 * <p><b>Thread:</b> the coordinator's, but for {@link #write}.
 */
final class CheckpointWriter {
    final Checkpoint checkpoint;
    final @Nullable SavepointRequest savepoint;
    final PendingCheckpoint files;
    final JobReport totals = new JobReport();
    /** The tasks that had finished when they took part. */
    final BitSet finished = new BitSet();

    private final BitSet missing = new BitSet();
    private int unwritten;
    private Map<Integer, List<ListPart>> ledgers = Map.of();

    CheckpointWriter(Checkpoint checkpoint, @Nullable SavepointRequest savepoint, PendingCheckpoint files, int tasks) {
        this.checkpoint = checkpoint;
        this.savepoint = savepoint;
        this.files = files;
        missing.set(0, tasks);
        unwritten = tasks;
    }

    /** Each source's ledger, by the id of its operator, is stored with its first subtask. */
    void include(Map<Integer, List<ListPart>> sourceLedgers) {
        ledgers = sourceLedgers;
    }

    /** Answers false if the task has taken part already. */
    boolean accept(Task task, TaskSnapshot snapshot) {
        int id = task.subtask().id();
        if (!missing.get(id)) {
            return false;
        }
        missing.clear(id);
        finished.set(id, snapshot.finished());
        totals.addAll(snapshot.totals());
        return true;
    }

    /** Closes the snapshot, also on failure. Any thread may call this. */
    void write(ExecutionGraph.Subtask subtask, TaskSnapshot snapshot) throws IOException {
        Deque<OperatorSnapshot> parts = new ArrayDeque<>(snapshot.operators());
        try {
            for (StreamNode node : subtask.vertex().operators()) {
                OperatorSnapshot part = parts.isEmpty() ? OperatorSnapshot.EMPTY : parts.remove();
                List<ListPart> lists = new ArrayList<>(part.lists());
                if (subtask.index() == 0) {
                    lists.addAll(ledgers.getOrDefault(node.id(), List.of()));
                }
                files.write(
                        node,
                        subtask.index(),
                        new OperatorSnapshot(lists, part.keyed(), part.files(), part.resources()));
            }
        } finally {
            parts.forEach(new Closer()::close);
        }
    }

    /** Notes that a task's part is written, and answers whether it was the last. */
    boolean written() {
        return --unwritten == 0;
    }

    /** Changes while any of the tasks that have yet to take part reads on. */
    long progress(List<Task> tasks) {
        return missing.stream().mapToLong(id -> tasks.get(id).progress()).sum();
    }

    /** What it is still waiting for, in words. */
    String holdUp(List<Task> tasks) {
        return missing.isEmpty()
                ? "It was still being written."
                : "It was waiting for %d subtasks, the first being \"%s\"."
                        .formatted(
                                missing.cardinality(),
                                tasks.get(missing.nextSetBit(0)).thread().getName());
    }
}
