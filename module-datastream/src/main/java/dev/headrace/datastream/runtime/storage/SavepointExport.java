package dev.headrace.datastream.runtime.storage;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Copies a published checkpoint into a folder that belongs to the user, where it appears whole or not at all. */
final class SavepointExport {
    private SavepointExport() {}

    /** Fails before the job is disturbed if the place is plainly unusable. */
    static Path prepare(Path parent) throws IOException {
        try {
            Path folder = Folders.create(parent);
            if (!Files.isWritable(folder)) {
                throw new IOException("it is not writable");
            }
            return folder;
        } catch (IOException e) {
            throw failed(parent, e);
        }
    }

    static StoredCheckpoint export(Disk disk, StoredCheckpoint checkpoint, Path parent) throws IOException {
        String name = "savepoint-" + checkpoint.id() + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        Path pending = parent.resolve("." + name);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(checkpoint.path())) {
            disk.createFolder(pending);
            for (Path file : files) {
                // A copy, not a link: a savepoint is a backup, and must not share the checkpoint's bad luck.
                Path copy = pending.resolve(file.getFileName().toString());
                disk.copy(file, copy);
                disk.sync(copy);
            }
            disk.syncFolder(pending);
            disk.rename(pending, parent.resolve(name));
            disk.syncFolder(parent);
        } catch (IOException e) {
            try {
                disk.delete(pending);
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw failed(parent, e);
        }
        return new StoredCheckpoint(parent.resolve(name), checkpoint.manifest());
    }

    private static IOException failed(Path parent, IOException cause) {
        return new IOException(
                "Cannot write a savepoint in %s: %s. Choose a writable folder with room for it."
                        .formatted(parent, cause),
                cause);
    }
}
