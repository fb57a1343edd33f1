package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.runtime.storage.Checksums.Digest;
import dev.headrace.datastream.runtime.storage.Manifest.FileEntry;
import dev.headrace.datastream.runtime.storage.Manifest.FilesEntry;
import dev.headrace.datastream.spi.snapshot.FilesPart;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Stores the files of back ends for one checkpoint, but not those that the checkpoint before has. A disk links them, so that
 * each of its checkpoints can be moved alone. Any other store keeps them in a folder that the job's checkpoints share.
 *
 * <p><b>Thread:</b> any, and several at once.
 */
final class BackendFiles {
    private final StoragePath folder;
    private final long checkpointId;
    private final boolean shares;
    private final @Nullable StoredCheckpoint previous;
    private final Map<String, FileEntry> previousByContent = new HashMap<>();
    private final AtomicInteger count = new AtomicInteger();

    BackendFiles(StoragePath folder, long checkpointId, @Nullable StoredCheckpoint previous) throws IOException {
        this.folder = folder;
        this.checkpointId = checkpointId;
        this.previous = previous;
        shares = folder.file() == null;
        List<FileEntry> files =
                previous == null ? List.of() : previous.manifest().files();
        // One that has been removed is stored again, or it would be missing from every later checkpoint.
        Set<String> shared = shares && !files.isEmpty()
                ? Set.copyOf(folder.parent().resolve(JobFolder.SHARED).list())
                : Set.of();
        for (FileEntry file : files) {
            if (file.contentId() != null && (!shares || shared.contains(file.storedName()))) {
                previousByContent.put(file.contentId(), file);
            }
        }
    }

    FilesEntry store(FilesPart part) throws IOException {
        List<FileEntry> files = new ArrayList<>();
        for (FilesPart.LocalFile file : part.files()) {
            files.add(store(file));
        }
        return new FilesEntry(part.backend(), part.headers(), part.details(), files);
    }

    private FileEntry store(FilesPart.LocalFile file) throws IOException {
        FileEntry known = previousByContent.get(file.contentId());
        if (shares && known != null) {
            return entry(file, known.sharedBy(), known.number(), known.digest());
        }
        boolean lasting = file.contentId() != null;
        long sharedBy = shares && lasting ? checkpointId : 0;
        int number = count.getAndIncrement();
        StoragePath target = FileEntry.pathOf(folder, sharedBy, number);
        Digest digest;
        if (previous != null
                && known != null
                && target.linkTo(known.in(previous.path()).file(), true)) {
            digest = known.digest();
        } else if (lasting && target.linkTo(file.path(), false)) {
            digest = Checksums.of(Files.newInputStream(file.path()));
        } else {
            digest = Checksums.upload(Files.newInputStream(file.path()), target);
        }
        return entry(file, sharedBy, number, digest);
    }

    private static FileEntry entry(FilesPart.LocalFile file, long sharedBy, int number, Digest digest) {
        return new FileEntry(file.name(), file.contentId(), number, digest.length(), digest.checksum(), sharedBy);
    }
}
