package dev.headrace.datastream.spi.snapshot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link FilesPart} in a checkpoint. It can be read while a subtask starts.
 *
 * @param subtask the index of the subtask that wrote it, of {@code parallelism}, with {@code keyGroups} in all
 */
@SuppressWarnings("ArrayRecordComponent")
public record StoredFilesPart(
        String backend,
        List<StateHeader> headers,
        byte[] details,
        List<StoredFile> files,
        int subtask,
        int parallelism,
        int keyGroups) {

    public interface StoredFile {
        String name();

        @Nullable
        String contentId();

        /** Makes a file with these bytes, which may be a link if it has a content id. Damage is an exception. */
        void copyTo(Path target) throws IOException;
    }
}
