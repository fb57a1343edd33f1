package dev.headrace.flink.plan;

import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.host.MatchedSavepoint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.jspecify.annotations.Nullable;

/** Tells a savepoint of an embedded run, which the subtasks read themselves, from one that Flink reads. */
public final class EmbeddedStart {
    private static final String METADATA = "_metadata";

    private EmbeddedStart() {}

    /** Null if the job names no savepoint, or one that is for Flink to read. */
    public static @Nullable MatchedSavepoint of(StreamGraph graph) throws IOException {
        String location = graph.config().getSettings().get(StateRecoveryOptions.SAVEPOINT_PATH);
        Path path = location == null ? null : localPath(location);
        if (path == null || !isOurs(path.endsWith(METADATA) ? path : path.resolve(METADATA))) {
            return null;
        }
        return MatchedSavepoint.of(path, graph);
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
}
