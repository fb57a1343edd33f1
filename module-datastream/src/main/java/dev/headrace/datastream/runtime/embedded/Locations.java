package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.InvalidProgramException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The places of checkpoints and savepoints, as users write them. */
public final class Locations {
    private Locations() {}

    /** The absolute path for a path or a {@code file:} URI. */
    public static Path pathOf(String location) {
        String text = location.strip();
        if (text.regionMatches(true, 0, "file:", 0, 5)) {
            try {
                return Path.of(URI.create(text)).normalize();
            } catch (IllegalArgumentException notEscaped) {
                // Often made by putting file:// before a path, spaces and all.
                text = text.substring(5).replaceFirst("^//", "");
            }
        } else if (text.matches("[A-Za-z][A-Za-z0-9+.-]+://.*")) {
            throw new InvalidProgramException(
                    "An embedded job keeps checkpoints and savepoints on a mounted file system, not under \"%s\". Give a path or a file: URI."
                            .formatted(text.substring(0, text.indexOf(':') + 3)));
        }
        return Path.of(text).toAbsolutePath().normalize();
    }

    /** The folder for a new savepoint. It is made now, so that a bad one is known before a job is drained for it. */
    static Path savepointParent(@Nullable String given, ExecutionConfig config) throws IOException {
        if (config.isBatch()) {
            throw new InvalidProgramException("A job in batch mode takes no savepoints.");
        }
        String location = given != null ? given : config.getSettings().get(CheckpointingOptions.SAVEPOINT_DIRECTORY);
        if (location == null) {
            throw new InvalidProgramException(
                    "Name a directory for it, or set " + CheckpointingOptions.SAVEPOINT_DIRECTORY.key() + ".");
        }
        Path parent = pathOf(location);
        return Files.isDirectory(parent) ? parent : Files.createDirectories(parent);
    }
}
