package dev.headrace.flink.state;

import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.flink.runtime.state.AsyncSnapshotCallable;
import org.apache.flink.runtime.state.CheckpointStateOutputStream;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.CheckpointedStateScope;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeOffsets;
import org.apache.flink.runtime.state.KeyGroupsStateHandle;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.SnapshotResult;

/**
 * Writes keyed state as Flink's raw keyed state, which Flink deals out by key group. For each piece of state with
 * entries in it, a group has a 1, the {@link Blocks} of the entries, and those of their number and the header. It ends
 * with a 0.
 *
 * <p><b>Thread:</b> one of Flink's, while the task goes on. <b>Ownership:</b> it closes the snapshot.
 */
final class KeyGroupWriter extends AsyncSnapshotCallable<SnapshotResult<KeyedStateHandle>> {
    private final OperatorSnapshot snapshot;
    private final KeyGroupRange range;
    private final CheckpointStreamFactory storage;

    KeyGroupWriter(OperatorSnapshot snapshot, KeyGroupRange range, CheckpointStreamFactory storage) {
        this.snapshot = snapshot;
        this.range = range;
        this.storage = storage;
    }

    @Override
    protected SnapshotResult<KeyedStateHandle> callInternal() throws IOException {
        List<KeyedPart> parts = snapshot.keyed();
        List<int[]> groups = parts.stream().map(KeyedPart::groups).toList();
        for (int i = 0; i < parts.size(); i++) {
            requireEmpty(parts.get(i), groups.get(i), group -> group < range.getStartKeyGroup());
        }
        CheckpointStateOutputStream stream =
                storage.createCheckpointStateOutputStream(CheckpointedStateScope.EXCLUSIVE);
        snapshotCloseableRegistry.registerCloseable(stream);
        DataOutputStream target = new DataOutputStream(stream);
        KeyGroupRangeOffsets offsets = new KeyGroupRangeOffsets(range);
        for (int group : range) {
            offsets.setKeyGroupOffset(group, stream.getPos());
            for (int i = 0; i < parts.size(); i++) {
                if (Arrays.binarySearch(groups.get(i), group) >= 0) {
                    write(parts.get(i), group, target);
                }
            }
            target.writeBoolean(false);
        }
        for (int i = 0; i < parts.size(); i++) {
            requireEmpty(parts.get(i), groups.get(i), group -> group > range.getEndKeyGroup());
        }
        if (!snapshotCloseableRegistry.unregisterCloseable(stream)) {
            throw new IOException("The checkpoint was given up.");
        }
        return SnapshotResult.of(new KeyGroupsStateHandle(offsets, stream.closeAndGetHandle()));
    }

    /** A back end may name other subtasks' groups, and must be asked for all in ascending order. */
    private void requireEmpty(KeyedPart part, int[] groups, IntPredicate foreign) throws IOException {
        for (int group : groups) {
            if (foreign.test(group) && part.writeGroup(group, OutputStream.nullOutputStream()) > 0) {
                throw new IllegalStateException(
                        ("A subtask has state in key group %d, outside its %s. A key must not change, and must be "
                                        + "in its own subtask before reinterpretAsKeyedStream.")
                                .formatted(group, range));
            }
        }
    }

    private static void write(KeyedPart part, int group, DataOutputStream target) throws IOException {
        target.writeBoolean(true);
        long count;
        try (DataOutputStream entries = Blocks.writeTo(target)) {
            count = part.writeGroup(group, entries);
        }
        // The header comes last, since it covers the classes that were met while writing.
        try (DataOutputStream trailer = Blocks.writeTo(target)) {
            trailer.writeLong(count);
            Blocks.writeHeader(part.header(), trailer);
        }
    }

    @Override
    protected void cleanupProvidedResources() {
        try {
            snapshot.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
