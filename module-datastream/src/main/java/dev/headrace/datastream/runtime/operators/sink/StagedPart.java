package dev.headrace.datastream.runtime.operators.sink;

import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.runtime.operators.StoredList;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/**
 * What one subtask has staged, on its way into a checkpoint. It stands in the first of the subtask's key groups, so every
 * host writes it as a stream, and at any parallelism gives the whole of it to one subtask, which commits it in order.
 *
 * <p>An entry is the version of the sink's serializer, a length, and a committable of that length.
 */
final class StagedPart implements KeyedPart, Closeable {
    private static final byte[] FORMAT = {1};

    private final List<Spool> spools;
    private final StateHeader header;
    private final int version;
    private final int group;

    /** Retains the spools until it is closed. */
    StagedPart(List<Spool> spools, SimpleVersionedSerializer<?> serializer, TaskInfo task) {
        this.spools = spools;
        header = new StateHeader(
                StoredList.PREFIX + Commits.KIND,
                Commits.KIND,
                serializer.getClass().getName(),
                FORMAT);
        version = serializer.getVersion();
        int subtasks = task.getNumberOfParallelSubtasks();
        group = (task.getIndexOfThisSubtask() * task.getMaxNumberOfParallelSubtasks() + subtasks - 1) / subtasks;
        spools.forEach(Spool::retain);
    }

    @Override
    public StateHeader header() {
        return header;
    }

    @Override
    public int[] groups() {
        return spools.isEmpty() ? new int[0] : new int[] {group};
    }

    @Override
    public long writeGroup(int only, OutputStream target) throws IOException {
        DataOutputStream entries = new DataOutputStream(target);
        long count = 0;
        for (Spool spool : spools) {
            spool.forEach(committable -> {
                entries.writeInt(version);
                entries.writeInt(committable.length);
                entries.write(committable);
            });
            count += spool.count();
        }
        return count;
    }

    @Override
    public void close() {
        spools.forEach(Spool::release);
    }

    /** Gives this subtask's share of the restored committables, those of each former subtask in their order. */
    static void restore(BuiltInContext<?> context, Reader reader) throws IOException {
        TaskInfo task = context.taskInfo();
        for (StoredKeyedPart part : context.restoredStreams(Commits.KIND)) {
            if (!Arrays.equals(part.header().format(), FORMAT)) {
                throw new SuppressRestartsException(
                        "The checkpoint's committables have a later format; upgrade Headrace.", null);
            }
            part.read((group, entries, bytes) -> {
                if (!part.isRegrouped() || group % task.getNumberOfParallelSubtasks() == task.getIndexOfThisSubtask()) {
                    read(part.header(), entries, new DataInputStream(bytes), reader);
                }
            });
        }
    }

    private static void read(StateHeader header, long entries, DataInputStream bytes, Reader reader)
            throws IOException {
        for (long left = entries; left > 0; left--) {
            int version = bytes.readInt();
            int length = bytes.readInt();
            byte[] committable = bytes.readNBytes(length);
            if (committable.length < length) {
                throw VersionedList.unreadable(header, new IOException("A committable is cut short."));
            }
            try {
                reader.read(header, version, committable);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw (IOException) new InterruptedIOException("Interrupted while committing.").initCause(e);
            }
        }
    }

    interface Reader {
        void read(StateHeader header, int version, byte[] committable) throws IOException, InterruptedException;
    }
}
