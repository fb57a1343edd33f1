package dev.headrace.datastream.spi.snapshot;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subtask's keyed state as the files of its back end, which only the same back end reads.
 *
 * @param headers the pieces of state that the files hold
 * @param details whatever else the back end needs in order to open them
 */
@SuppressWarnings("ArrayRecordComponent")
public record FilesPart(String backend, List<StateHeader> headers, byte[] details, List<LocalFile> files) {

    /**
     * A file that stays as it is until the snapshot is closed.
     *
     * @param contentId if given, files with the same id have the same bytes for ever, and are stored once for all
     *     checkpoints. It consists of letters, digits, dots and dashes.
     */
    public record LocalFile(
            String name, Path path, @Nullable String contentId) {}
}
