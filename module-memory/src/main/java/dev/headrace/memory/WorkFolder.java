package dev.headrace.memory;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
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
    // Closing any channel to a file ends all of a process's locks on it, so our own are told by name, whichever class
    // loader made them.
    private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElse(Instant.EPOCH)
                    .toEpochMilli() + "-";
    private static final AtomicInteger TURN = new AtomicInteger();

    private final Path lockFile;
    private final FileChannel lock;

    private WorkFolder(Path lockFile, FileChannel lock) {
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
        Path lockFile = Files.createTempFile(parent, OWN_PREFIX, LOCK_SUFFIX);
        // Until we have the lock, another process may take the file for abandoned.
        WorkFolder folder;
        try {
            folder = new WorkFolder(lockFile, FileChannel.open(lockFile, WRITE));
        } catch (NoSuchFileException e) {
            return createIn(parent);
        }
        try {
            if (folder.lock.tryLock() == null || !Files.exists(lockFile)) {
                folder.close();
                return createIn(parent);
            }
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

    // Threads take turns, or one would meet the other's lock.
    private static synchronized void removeAbandoned(Path parent) {
        try (DirectoryStream<Path> lockFiles = Files.newDirectoryStream(parent, PREFIX + "*" + LOCK_SUFFIX)) {
            for (Path lockFile : lockFiles) {
                if (!lockFile.getFileName().toString().startsWith(OWN_PREFIX)) {
                    removeIfAbandoned(lockFile);
                }
            }
        } catch (IOException e) {
            // There is no such directory yet, or creating a folder in it will say what is wrong.
        }
    }

    private static void removeIfAbandoned(Path lockFile) {
        try (FileChannel channel = FileChannel.open(lockFile, WRITE, NOFOLLOW_LINKS)) {
            if (channel.tryLock() != null) {
                new WorkFolder(lockFile, channel).close();
            }
        } catch (IOException | OverlappingFileLockException e) {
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
