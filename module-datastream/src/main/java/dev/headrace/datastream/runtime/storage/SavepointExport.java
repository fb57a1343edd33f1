package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.runtime.storage.Manifest.FileEntry;
import dev.headrace.datastream.runtime.storage.Manifest.FilesEntry;
import dev.headrace.datastream.runtime.storage.Manifest.OperatorEntry;
import dev.headrace.datastream.runtime.storage.Manifest.SubtaskEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Copies a published checkpoint into a folder that belongs to the user, the manifest last. Nothing is linked or shared: a
 * savepoint is a backup, and must not share the checkpoint's bad luck.
 */
final class SavepointExport {
    private final StoredCheckpoint checkpoint;
    private final StoragePath target;
    private int fileCount;

    private SavepointExport(StoredCheckpoint checkpoint, StoragePath target) {
        this.checkpoint = checkpoint;
        this.target = target;
    }

    static StoredCheckpoint export(StoredCheckpoint checkpoint, StoragePath parent) throws IOException {
        StoragePath target = parent.resolve("savepoint-" + checkpoint.id() + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()));
        try {
            return new SavepointExport(checkpoint, target).copy();
        } catch (IOException e) {
            try {
                target.resolve(ManifestFormat.FILE_NAME).delete();
                for (String name : target.list()) {
                    target.resolve(name).delete();
                }
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw new IOException(
                    "Cannot write a savepoint in %s: %s. Choose a writable folder with room for it."
                            .formatted(parent, e),
                    e);
        }
    }

    private StoredCheckpoint copy() throws IOException {
        Checksums.upload(checkpoint.path().resolve(DataFile.FILE_NAME).read(), target.resolve(DataFile.FILE_NAME));
        List<OperatorEntry> operators = new ArrayList<>();
        for (OperatorEntry operator : checkpoint.manifest().operators()) {
            List<SubtaskEntry> subtasks = new ArrayList<>();
            for (SubtaskEntry subtask : operator.subtasks()) {
                FilesEntry files = subtask.files() == null ? null : copy(subtask.files());
                subtasks.add(new SubtaskEntry(subtask.blocks(), subtask.lists(), subtask.keyed(), files));
            }
            operators.add(new OperatorEntry(operator.outline(), operator.keyGroups(), subtasks));
        }
        StoredCheckpoint savepoint =
                new StoredCheckpoint(target, checkpoint.manifest().withOperators(operators));
        savepoint.putManifest();
        return savepoint;
    }

    private FilesEntry copy(FilesEntry part) throws IOException {
        List<FileEntry> copies = new ArrayList<>();
        for (FileEntry file : part.files()) {
            FileEntry copy =
                    new FileEntry(file.name(), file.contentId(), fileCount++, file.length(), file.checksum(), 0);
            StoredCheckpoint.readChecked(checkpoint.path(), file, bytes -> Checksums.upload(bytes, copy.in(target)));
            copies.add(copy);
        }
        return new FilesEntry(part.backend(), part.headers(), part.details(), copies);
    }
}
