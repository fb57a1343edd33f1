package dev.headrace.datastream.runtime.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.memory.lock.LockedFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One run's sole right to a job's folder. Someone may delete the lock of a run that only seems dead, and start another.
 *
 * <p><b>Thread:</b> any.
 */
final class FolderClaim implements Closeable {
    private final Holding holding;
    private final Closeable release;

    private FolderClaim(Holding holding, Closeable release) {
        this.holding = holding;
        this.release = release;
    }

    /** To a folder that no other run knows. */
    static FolderClaim unrivalled(Closeable release) {
        return new FolderClaim(() -> true, release);
    }

    /** Null if another run has it. Only a disk's lock ends with its process. */
    static @Nullable FolderClaim take(StoragePath lock) throws IOException {
        Path file = lock.file();
        return file != null ? takeFile(file) : takeObject(lock);
    }

    private static @Nullable FolderClaim takeFile(Path file) throws IOException {
        LockedFile locked = LockedFile.tryLock(file, StandardOpenOption.CREATE);
        if (locked == null) {
            return null;
        }
        try {
            Object own = identityOf(file);
            // Every run leaves its file behind, so if there is none, no other has come.
            return new FolderClaim(() -> !Files.exists(file) || Objects.equals(own, identityOf(file)), locked);
        } catch (IOException e) {
            locked.close();
            throw e;
        }
    }

    private static @Nullable Object identityOf(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    private static @Nullable FolderClaim takeObject(StoragePath lock) throws IOException {
        byte[] own = UUID.randomUUID().toString().getBytes(UTF_8);
        Holding holding = () -> {
            try (InputStream found = lock.read()) {
                return Arrays.equals(found.readNBytes(own.length), own);
            } catch (NoSuchFileException deleted) {
                return false;
            }
        };
        if (!lock.putIfAbsent(own)) {
            return null;
        }
        return new FolderClaim(holding, () -> {
            if (holding.goesOn()) {
                lock.delete();
            }
        });
    }

    /** If this returns, any other run will see all that this one has stored so far. */
    void check() throws IOException {
        if (!holding.goesOn()) {
            throw new IOException(
                    "The job's lock has been deleted, so another run may be using its checkpoints. This one must stop.");
        }
    }

    @Override
    public void close() throws IOException {
        release.close();
    }

    private interface Holding {
        boolean goesOn() throws IOException;
    }
}
