package dev.headrace.flink.plan;

import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.jspecify.annotations.Nullable;

/**
 * A savepoint of an embedded run, whose operators the client has matched with the job's. Each subtask reads its share
 * from the folder, unless Flink has a checkpoint for it.
 *
 * @param storedByOperator for each of the job's operators that is in the savepoint, its position there
 */
public record EmbeddedStart(String folder, long id, Map<Integer, Integer> storedByOperator) implements Serializable {
    private static final String METADATA = "_metadata";

    /** Null if the job names no savepoint, or one that is for Flink to read. */
    public static @Nullable EmbeddedStart of(StreamGraph graph) throws IOException {
        var settings = graph.config().getSettings();
        String location = settings.get(StateRecoveryOptions.SAVEPOINT_PATH);
        Path path = location == null ? null : localPath(location);
        if (path == null || !isOurs(path.endsWith(METADATA) ? path : path.resolve(METADATA))) {
            return null;
        }
        StoredCheckpoint savepoint = StoredCheckpoint.read(path);
        boolean dropUnclaimed = settings.getOptional(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)
                .orElse(false);
        RestorePlan plan = RestorePlan.of(savepoint, graph, dropUnclaimed);
        Map<Integer, Integer> positions = new HashMap<>();
        for (StreamNode node : graph.nodes()) {
            plan.positionOf(node).ifPresent(position -> positions.put(node.id(), position));
        }
        return new EmbeddedStart(savepoint.path().toString(), savepoint.id(), positions);
    }

    /** Null if the location is in another of Flink's file systems. */
    public static @Nullable Path localPath(String location) {
        var uri = new org.apache.flink.core.fs.Path(location.strip()).toUri();
        return uri.getScheme() == null || uri.getScheme().equals("file") ? Path.of(uri.getPath()) : null;
    }

    private static boolean isOurs(Path metadata) throws IOException {
        if (!Files.isRegularFile(metadata)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(metadata)) {
            ByteBuffer flinks = ByteBuffer.allocate(Integer.BYTES).putInt(Checkpoints.HEADER_MAGIC_NUMBER);
            return !Arrays.equals(bytes.readNBytes(Integer.BYTES), flinks.array());
        }
    }

    /** Null for an operator that is new. */
    public @Nullable RestoredState stateOf(StreamNode node, int subtask) throws IOException {
        Integer position = storedByOperator.get(node.id());
        if (position == null) {
            return null;
        }
        Path path = Path.of(folder);
        if (!Files.isDirectory(path)) {
            throw new IOException("This machine has no " + folder
                    + ". A savepoint that was taken embedded must be at the same path on every TaskManager.");
        }
        return RestorePlan.stateOf(StoredCheckpoint.read(path), position, node, subtask);
    }
}
