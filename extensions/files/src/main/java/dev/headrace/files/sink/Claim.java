package dev.headrace.files.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.memory.lock.LockedFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A hidden file in the sink's folder that stands for one writer. It is locked while the writer lives, and its note
 * says who may remove the writer's unfinished files after that: anyone while it is empty, and otherwise see {@link
 * Leftovers}.
 */
final class Claim implements Closeable {
    static final String PREFIX = ".writer-";

    private final String writer;
    private final Path path;
    private final LockedFile lock;

    private Claim(String writer, Path path, LockedFile lock) {
        this.writer = writer;
        this.path = path;
        this.lock = lock;
    }

    static Claim forNewWriter(Path folder) throws IOException {
        String writer = UUID.randomUUID().toString();
        Path path = folder.resolve(PREFIX + writer);
        LockedFile lock = LockedFile.createLocked(path);
        return lock == null ? forNewWriter(folder) : new Claim(writer, path, lock);
    }

    /** Null if the writer lives. */
    static @Nullable Claim takeOver(Path folder, String writer) throws IOException {
        Path path = folder.resolve(PREFIX + writer);
        LockedFile lock = LockedFile.tryLock(path);
        return lock == null ? null : new Claim(writer, path, lock);
    }

    String writer() {
        return writer;
    }

    String notes() throws IOException {
        return new String(Channels.newInputStream(lock.channel().position(0)).readNBytes(1024), UTF_8);
    }

    void addNote(String note) throws IOException {
        ByteBuffer bytes = UTF_8.encode(note);
        while (bytes.hasRemaining()) {
            lock.channel().write(bytes);
        }
        lock.channel().force(true);
    }

    void delete() throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
