package dev.headrace.memory;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The temporary files of one job. Only their creator can read them. On Unix they lose their name before the first byte
 * is written, and on Windows the system deletes them with their handle, so even a killed process leaves none behind.
 *
 * <p><b>Ownership:</b> closing this closes every file that is still open.
 *
 * <p><b>Thread:</b> any.
 */
public final class TempFiles implements Closeable {
    private final Path directory;
    private final String cure;
    private final Set<TempFile> open = new HashSet<>();
    private final AtomicLong bytesWritten = new AtomicLong();
    private boolean closed;

    /** Files in {@code java.io.tmpdir}. */
    public TempFiles() {
        this(Path.of(System.getProperty("java.io.tmpdir")), "java.io.tmpdir");
    }

    public TempFiles(Path directory) {
        this.directory = directory;
        this.cure = "choose another directory";
    }

    /** Errors name {@code setting} as the way to choose another directory. */
    public TempFiles(Path directory, String setting) {
        this.directory = directory;
        this.cure = "set " + setting + " to another directory";
    }

    /** A new, empty file. Makes the directory if there is none. */
    public synchronized TempFile create() throws IOException {
        if (closed) {
            throw new IOException("These temporary files have been closed.");
        }
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(directory);
            }
            return adopt(openNameless(Files.createTempFile(directory, "headrace-", ".tmp")));
        } catch (IOException e) {
            throw new IOException(
                    "Cannot create a temporary file in %s: %s. Make it writable, or %s.".formatted(directory, e, cure),
                    e);
        }
    }

    private static FileChannel openNameless(Path path) throws IOException {
        try {
            return FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            Files.deleteIfExists(path);
            throw e;
        }
    }

    synchronized TempFile adopt(FileChannel channel) {
        TempFile file = new TempFile(this, channel);
        open.add(file);
        return file;
    }

    /** The number of files that have not been closed. */
    public synchronized int openFiles() {
        return open.size();
    }

    /** All bytes written so far, to closed files too. */
    public long bytesWritten() {
        return bytesWritten.get();
    }

    void wrote(long bytes) {
        bytesWritten.addAndGet(bytes);
    }

    synchronized void forget(TempFile file) {
        open.remove(file);
    }

    synchronized IOException writeFailed(IOException cause) {
        long held = open.stream().mapToLong(TempFile::size).sum();
        return new IOException(
                ("Cannot write a temporary file in %s: %s. The temporary files hold %d bytes, and the disk has %d free."
                                + " Make room there, or %s.")
                        .formatted(
                                directory,
                                cause.getMessage(),
                                held,
                                directory.toFile().getUsableSpace(),
                                cure),
                cause);
    }

    @Override
    public synchronized void close() {
        closed = true;
        List.copyOf(open).forEach(TempFile::close);
    }
}
