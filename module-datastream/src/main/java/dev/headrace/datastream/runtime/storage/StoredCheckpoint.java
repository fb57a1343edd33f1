package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.runtime.storage.Manifest.FileEntry;
import dev.headrace.datastream.runtime.storage.Manifest.SubtaskEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A complete checkpoint or savepoint: a folder that needs nothing outside itself, and may be moved or copied. */
public record StoredCheckpoint(Path path, Manifest manifest) {
    /** {@code path} is the folder, or its metadata file. */
    public static StoredCheckpoint read(Path path) throws IOException {
        Path folder = folderOf(path);
        if (!Files.exists(folder.resolve(ManifestFormat.FILE_NAME))
                && !Files.exists(folder.resolve(DataFile.FILE_NAME))) {
            throw new IOException(
                    "There is no checkpoint or savepoint in %s. Name the folder that holds its %s file, such as savepoint-… or chk-…."
                            .formatted(folder, ManifestFormat.FILE_NAME));
        }
        return in(folder);
    }

    /** The folder that {@link #read} looks in. */
    public static Path folderOf(Path path) {
        Path whole = path.toAbsolutePath().normalize();
        return whole.endsWith(ManifestFormat.FILE_NAME)
                ? whole.resolveSibling("").normalize()
                : whole;
    }

    static StoredCheckpoint in(Path folder) throws IOException {
        return new StoredCheckpoint(folder, ManifestFormat.read(folder.resolve(ManifestFormat.FILE_NAME)));
    }

    public long id() {
        return manifest.id();
    }

    /** The savepoint from which the job's line of checkpoints started. */
    public @Nullable String origin() {
        return manifest.origin();
    }

    /** Of all its state. A file that it shares with other checkpoints counts in full. */
    public long bytes() {
        return manifest.subtasks().stream()
                .mapToLong(Manifest.SubtaskEntry::bytes)
                .sum();
    }

    /** Reads everything, so that damage shows before an operator has acted on the rest. */
    public void verify() throws IOException {
        for (SubtaskEntry subtask : manifest.subtasks()) {
            if (!subtask.blocks().isEmpty()) {
                try (BlockReader reader = new BlockReader(path, subtask.blocks())) {
                    reader.verify();
                }
            }
        }
        for (FileEntry entry : manifest.files()) {
            Path file = path.resolve(entry.storedName());
            if (!Files.exists(file)) {
                throw new DamagedCheckpointException(file, "is missing");
            }
            if (Files.size(file) != entry.length() || Checksums.of(file) != entry.checksum()) {
                throw new DamagedCheckpointException(file, "does not match its checksum");
            }
        }
    }
}
