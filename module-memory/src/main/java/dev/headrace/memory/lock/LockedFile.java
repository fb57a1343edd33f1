package dev.headrace.memory.lock;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sole right to a file, among all processes and all class loaders of this one. The system ends it with the process,
 * however that ends.
 *
 * <p><b>Thread:</b> any.
 */
public final class LockedFile implements Closeable {
    // Closing any channel to a file ends all of a process's locks on it, so a second taker here must not even open it.
    // The system properties are the one table that all class loaders share.
    private static final String HELD = "dev.headrace.locked:";

    private final String key;
    private final FileChannel channel;
    private boolean closed;

    private LockedFile(String key, FileChannel channel) {
        this.key = key;
        this.channel = channel;
    }

    /** Null if another has it. The file is opened for reading and writing, with these further options. */
    public static @Nullable LockedFile tryLock(Path file, OpenOption... options) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        // A folder may have several paths, even without links.
        Object identity =
                Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
        String key = HELD + (identity != null ? identity : folder.toRealPath()) + "/" + file.getFileName();
        Set<OpenOption> all = new HashSet<>(List.of(options));
        all.add(StandardOpenOption.READ);
        all.add(StandardOpenOption.WRITE);
        if (System.getProperties().putIfAbsent(key, "") != null) {
            return null;
        }
        LockedFile opened = null;
        boolean locked = false;
        try {
            opened = new LockedFile(key, FileChannel.open(file, all));
            locked = opened.channel.tryLock() != null;
            return locked ? opened : null;
        } finally {
            if (opened == null) {
                System.clearProperty(key);
            } else if (!locked) {
                opened.close();
            }
        }
    }

    /** Makes the file. Null if someone who clears away abandoned files has come between making and locking it. */
    public static @Nullable LockedFile createLocked(Path file) throws IOException {
        LockedFile locked = tryLock(file, StandardOpenOption.CREATE_NEW);
        if (locked != null && !Files.exists(file)) {
            locked.close();
            return null;
        }
        return locked;
    }

    /** The only way to the file's bytes that keeps the lock. */
    public FileChannel channel() {
        return channel;
    }

    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            try {
                channel.close();
            } finally {
                System.clearProperty(key);
            }
        }
    }
}
