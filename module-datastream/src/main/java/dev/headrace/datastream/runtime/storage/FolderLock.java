package dev.headrace.datastream.runtime.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The sole right to a job's checkpoints. The system ends it with the process, however that ends. */
final class FolderLock implements Closeable {
    // Closing any channel to a file ends all of the process's locks on it, so a second job here must not even open it.
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel channel;

    private FolderLock(Path folder, FileChannel channel) {
        this.folder = folder;
        this.channel = channel;
    }

    /** Null if another job has it. */
    static @Nullable FolderLock tryAcquire(Path folder) throws IOException {
        Path real = folder.toRealPath();
        if (!HELD_HERE.add(real)) {
            return null;
        }
        FolderLock lock = null;
        boolean acquired = false;
        try {
            lock = new FolderLock(real, FileChannel.open(real.resolve("lock"), CREATE, WRITE));
            acquired = lock.channel.tryLock() != null;
            return acquired ? lock : null;
        } finally {
            if (lock == null) {
                HELD_HERE.remove(real);
            } else if (!acquired) {
                lock.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            HELD_HERE.remove(folder);
        }
    }
}
