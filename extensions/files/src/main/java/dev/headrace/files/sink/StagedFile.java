package dev.headrace.files.sink;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The first {@code length} bytes of a hidden file, which are synced.
 *
 * @param target the absolute path that the file gets when it is committed
 */
record StagedFile(String target, long length) {
    static final String UNFINISHED = ".inprogress";

    static Path hiddenPathOf(Path target) {
        return target.resolveSibling("." + target.getFileName() + UNFINISHED);
    }

    Path hidden() {
        return hiddenPathOf(Path.of(target));
    }

    /** Drops what was written after {@code length}, and gives the file its name. Doing it again does no harm. */
    void commit() throws IOException {
        Path hidden = hidden();
        if (Files.exists(hidden)) {
            cutToLength(hidden);
            // Fails if the name is taken.
            Files.move(hidden, Path.of(target));
        } else if (!Files.exists(Path.of(target))) {
            throw new IOException(("Neither %s nor %s exists, so records may be lost. Put the file back. If it was "
                            + "finished and has been taken away since, make an empty file of the second name.")
                    .formatted(hidden, target));
        }
    }

    private void cutToLength(Path hidden) throws IOException {
        try (FileChannel file = FileChannel.open(hidden, StandardOpenOption.WRITE)) {
            if (file.size() < length) {
                throw new IOException("%s has %d bytes of the %d that were written to it, so records are lost."
                        .formatted(hidden, file.size(), length));
            }
            if (file.size() > length) {
                file.truncate(length).force(true);
            }
        }
    }
}
