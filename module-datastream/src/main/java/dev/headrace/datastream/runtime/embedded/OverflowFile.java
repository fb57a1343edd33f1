package dev.headrace.datastream.runtime.embedded;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** A queue of bytes in a temporary file. It uses no channel, which a cancelled task's interrupt would close. */
final class OverflowFile {
    private final File path;
    private final RandomAccessFile file;
    private final boolean deleted;
    private long written;
    private long read;

    OverflowFile(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        path = Files.createTempFile(directory, "headrace-results-", ".bin").toFile();
        file = new RandomAccessFile(path, "rw");
        // Where an open file can be deleted, nothing is left behind even if the process is killed.
        deleted = path.delete();
    }

    long size() {
        return written;
    }

    boolean isDrained() {
        return read == written;
    }

    void append(byte[] bytes) throws IOException {
        file.seek(written);
        file.write(bytes);
        written += bytes.length;
    }

    byte[] take(int atMost) throws IOException {
        byte[] bytes = new byte[(int) Math.min(atMost, written - read)];
        file.seek(read);
        file.readFully(bytes);
        read += bytes.length;
        return bytes;
    }

    void close() throws IOException {
        file.close();
        if (!deleted) {
            Files.deleteIfExists(path.toPath());
        }
    }
}
