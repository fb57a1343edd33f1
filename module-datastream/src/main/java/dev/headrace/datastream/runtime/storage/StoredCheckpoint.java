package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.runtime.storage.Manifest.FileEntry;
import dev.headrace.datastream.runtime.storage.Manifest.SubtaskEntry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A complete checkpoint or savepoint, in its folder. */
public record StoredCheckpoint(StoragePath path, Manifest manifest) {
    public static StoredCheckpoint read(Path path) throws IOException {
        return read(StoragePath.of(path));
    }

    /** {@code path} is the folder, or its metadata file. */
    public static StoredCheckpoint read(StoragePath path) throws IOException {
        StoragePath folder = folderOf(path);
        if (!folder.resolve(ManifestFormat.FILE_NAME).exists()
                && (!folder.resolve(DataFile.FILE_NAME).exists()
                        || folder.resolve(JobFolder.INCOMPLETE).exists())) {
            throw new IOException(
                    "There is no checkpoint or savepoint in %s. Name the folder that holds its %s file, such as savepoint-… or chk-…."
                            .formatted(folder, ManifestFormat.FILE_NAME));
        }
        return in(folder);
    }

    /** The folder that {@link #read} looks in. */
    public static StoragePath folderOf(StoragePath path) {
        return path.isNamed(ManifestFormat.FILE_NAME) ? path.parent() : path;
    }

    static StoredCheckpoint in(StoragePath folder) throws IOException {
        return new StoredCheckpoint(folder, ManifestFormat.read(folder.resolve(ManifestFormat.FILE_NAME)));
    }

    /** Makes it complete. All that the manifest names must have been stored. */
    void putManifest() throws IOException {
        if (!path.resolve(ManifestFormat.FILE_NAME).putIfAbsent(ManifestFormat.write(manifest))) {
            throw new IOException("another run has written " + path);
        }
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
            new BlockReader(path, subtask.blocks()).verify();
        }
        for (FileEntry entry : manifest.files()) {
            readChecked(path, entry, Checksums::of);
        }
    }

    /** Hands a back end's file to the reader, and throws if that has found other bytes than were written. */
    static void readChecked(StoragePath checkpoint, FileEntry entry, DigestingReader reader) throws IOException {
        StoragePath file = entry.in(checkpoint);
        InputStream bytes;
        try {
            bytes = file.read();
        } catch (NoSuchFileException e) {
            throw new DamagedCheckpointException(file, checkpoint, "is missing");
        }
        if (!reader.readAndClose(bytes).equals(entry.digest())) {
            throw new DamagedCheckpointException(file, checkpoint, "does not match its checksum");
        }
    }

    interface DigestingReader {
        Checksums.Digest readAndClose(InputStream bytes) throws IOException;
    }
}
