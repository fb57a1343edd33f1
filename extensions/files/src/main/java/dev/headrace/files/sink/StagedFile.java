package dev.headrace.files.sink;

import dev.headrace.datastream.job.SuppressRestartsException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * The first {@code length} bytes of a hidden file, which are synced.
 *
 * @param target the absolute path that the file gets when it is committed
 * @param restored whether it comes from a checkpoint, so that an earlier run may have committed it
 */
record StagedFile(String target, long length, Home home, boolean restored) {
    static final String UNFINISHED = ".inprogress";

    static Path hiddenPathOf(Path target) {
        return target.resolveSibling("." + target.getFileName() + UNFINISHED);
    }

    Path hidden() {
        return hiddenPathOf(Path.of(target));
    }

    /** Commits the files, and syncs their folders, unless a consumer has taken those away too. */
    static void commitAll(Collection<StagedFile> files) throws IOException {
        Set<Path> changed = new HashSet<>();
        for (StagedFile file : files) {
            file.commit();
            changed.add(Folders.parentOf(file.hidden()));
        }
        for (Path folder : changed) {
            try {
                Folders.sync(folder);
            } catch (NoSuchFileException takenAway) {
                // Nothing is left to make durable.
            }
        }
    }

    /** Drops what was written after {@code length}, and gives the file its name. Doing it again does no harm. */
    void commit() throws IOException {
        Path hidden = hidden();
        if (Files.exists(hidden)) {
            cutToLength(hidden);
            // Fails if the name is taken.
            Files.move(hidden, Path.of(target));
        } else if (!Files.exists(Path.of(target))) {
            if (!restored) {
                throw new IOException(hidden + " was removed before it was committed, so its records are lost.");
            }
            if (!home.isStillThere()) {
                throw new SuppressRestartsException(
                        ("The checkpoint needs %s, but the sink's folder %s has been moved, unmounted or replaced. Put the folder back. "
                                        + "If you know that the file was committed, create an empty file named %s instead.")
                                .formatted(hidden, home.path(), target),
                        null);
            }
            // Renaming is atomic, and consumers leave hidden files alone.
            System.getLogger(StagedFile.class.getName())
                    .log(System.Logger.Level.WARNING, target + " is gone, and counts as committed and taken away.");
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
