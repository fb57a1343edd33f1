package dev.headrace.memory;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.headrace.memory.lock.LockedFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A private folder that goes when it is closed. Its process holds the lock of a file beside it, so the next process
 * that makes one there can tell those of a killed process, and removes them.
 *
 * <p><b>Thread:</b> any.
 */
public final class WorkFolder implements Closeable {
    private static final String PREFIX = "headrace-work-";
    private static final String LOCK_SUFFIX = ".lock";

    private static final AtomicInteger TURN = new AtomicInteger();

    private final Path lockFile;
    private final LockedFile lock;

    private WorkFolder(Path lockFile, LockedFile lock) {
        this.lockFile = lockFile;
        this.lock = lock;
    }

    /** A new folder in one of the job's temporary directories, which take turns. */
    public static WorkFolder create(List<String> tempDirectories) throws IOException {
        tempDirectories.forEach(directory -> removeAbandoned(Path.of(directory)));
        Path parent = Path.of(tempDirectories.get(Math.floorMod(TURN.getAndIncrement(), tempDirectories.size())));
        try {
            return createIn(parent.toAbsolutePath());
        } catch (IOException e) {
            throw new IOException(
                    "Cannot create a working folder in %s: %s. Make it writable, or set io.tmp.dirs to another directory."
                            .formatted(parent, e),
                    e);
        }
    }

    private static WorkFolder createIn(Path parent) throws IOException {
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        Path lockFile = parent.resolve(
                PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + LOCK_SUFFIX);
        LockedFile lock = LockedFile.createLocked(lockFile);
        if (lock == null) {
            return createIn(parent);
        }
        WorkFolder folder = new WorkFolder(lockFile, lock);
        try {
            if (parent.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectory(
                        folder.path(),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectory(folder.path());
            }
            return folder;
        } catch (IOException e) {
            folder.close();
            throw e;
        }
    }

    private static void removeAbandoned(Path parent) {
        try (DirectoryStream<Path> lockFiles = Files.newDirectoryStream(parent, PREFIX + "*" + LOCK_SUFFIX)) {
            for (Path lockFile : lockFiles) {
                removeIfAbandoned(lockFile);
            }
        } catch (IOException e) {
            // There is no such directory yet, or creating a folder in it will say what is wrong.
        }
    }

    private static void removeIfAbandoned(Path lockFile) {
        try {
            LockedFile lock = LockedFile.tryLock(lockFile, NOFOLLOW_LINKS);
            if (lock != null) {
                new WorkFolder(lockFile, lock).close();
            }
        } catch (IOException e) {
            // It is another user's, or someone else is removing it.
        }
    }

    public Path path() {
        String name = lockFile.getFileName().toString();
        return lockFile.resolveSibling(name.substring(0, name.length() - LOCK_SUFFIX.length()));
    }

    /** Removes a file, or a folder with all that it holds, if it is there. Links are not followed. */
    public static void delete(Path root) throws IOException {
        if (!Files.exists(root, NOFOLLOW_LINKS)) {
            return;
        }
        List<Path> childrenFirst;
        try (Stream<Path> all = Files.walk(root)) {
            childrenFirst = all.sorted(Comparator.reverseOrder()).toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        for (Path path : childrenFirst) {
            Files.deleteIfExists(path);
        }
    }

    /** If something cannot be removed, the lock file stays, so that the next process tries again. */
    @Override
    public void close() throws IOException {
        try (lock) {
            delete(path());
            Files.deleteIfExists(lockFile);
        }
    }
}
