package dev.headrace.files.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A hidden file in the sink's folder that stands for one writer. It is locked while the writer lives, and its note
 * says who may remove the writer's unfinished files after that: anyone while it is empty, and otherwise see {@link
 * Leftovers}.
 */
final class Claim implements Closeable {
    static final String PREFIX = ".writer-";

    // Closing any channel to a file gives up the process's lock on it, so these are never opened a second time.
    private static final Set<String> HELD_IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

    private final String writer;
    private final Path path;
    private final FileChannel file;

    private Claim(String writer, Path path, FileChannel file) {
        this.writer = writer;
        this.path = path;
        this.file = file;
    }

    static Claim forNewWriter(Path folder) throws IOException {
        Claim claim = null;
        while (claim == null) {
            // Another process may get between creating and locking, and take the file for a leftover.
            claim = lock(folder, UUID.randomUUID().toString(), true);
        }
        return claim;
    }

    /** Null if the writer lives. */
    static @Nullable Claim takeOver(Path folder, String writer) throws IOException {
        return lock(folder, writer, false);
    }

    private static @Nullable Claim lock(Path folder, String writer, boolean fresh) throws IOException {
        if (!HELD_IN_THIS_PROCESS.add(writer)) {
            return null;
        }
        Path path = folder.resolve(PREFIX + writer);
        FileChannel file = null;
        boolean locked = false;
        try {
            file = FileChannel.open(path, fresh ? Set.of(CREATE_NEW, READ, WRITE) : Set.of(READ, WRITE));
            locked = file.tryLock() != null && (!fresh || Files.exists(path));
            return locked ? new Claim(writer, path, file) : null;
        } catch (OverlappingFileLockException heldThroughAnotherClassLoader) {
            return null;
        } finally {
            if (!locked) {
                HELD_IN_THIS_PROCESS.remove(writer);
                if (file != null) {
                    file.close();
                }
            }
        }
    }

    String writer() {
        return writer;
    }

    String notes() throws IOException {
        return new String(Channels.newInputStream(file.position(0)).readNBytes(1024), UTF_8);
    }

    void addNote(String note) throws IOException {
        ByteBuffer bytes = UTF_8.encode(note);
        while (bytes.hasRemaining()) {
            file.write(bytes);
        }
        file.force(true);
    }

    void delete() throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public void close() throws IOException {
        try {
            file.close();
        } finally {
            HELD_IN_THIS_PROCESS.remove(writer);
        }
    }
}
