package dev.headrace.files.sink;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/**
 * A hidden file that is being written. It is open only while its buffer is emptied, so that any number of buckets can
 * be written side by side. An encoder may flush or close it, to no effect.
 */
final class PartFile extends OutputStream implements PartFileInfo<String> {
    private static final int SMALLEST_BUFFER = 256;

    private final String bucketId;
    private final Path target;
    private final long creationTime;
    private long lastUpdateTime;
    private byte[] buffer = new byte[SMALLEST_BUFFER];
    private int buffered;
    private long written;
    private long synced = -1;

    PartFile(String bucketId, Path target, long now) throws IOException {
        this.bucketId = bucketId;
        this.target = target;
        creationTime = now;
        Folders.create(Folders.parentOf(target));
        Files.createFile(hidden());
    }

    Path hidden() {
        return StagedFile.hiddenPathOf(target);
    }

    @Override
    public void write(int value) {
        reserve(1);
        buffer[buffered++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        reserve(length);
        System.arraycopy(bytes, offset, buffer, buffered, length);
        buffered += length;
    }

    private void reserve(int length) {
        if (length > buffer.length - buffered) {
            buffer = Arrays.copyOf(buffer, Math.max(Math.addExact(buffered, length), buffer.length * 2));
        }
    }

    /** Empties the buffer if it holds {@code allowance} bytes. */
    void endRecord(long now, int allowance) throws IOException {
        lastUpdateTime = now;
        if (buffered >= allowance) {
            drain(false);
            if (buffer.length > 2L * allowance) {
                buffer = new byte[SMALLEST_BUFFER];
            }
        }
    }

    StagedFile sync(Home home) throws IOException {
        if (synced != getSize()) {
            drain(true);
            if (synced < 0) {
                Folders.sync(Folders.parentOf(target));
            }
            synced = written;
        }
        return new StagedFile(target.toString(), synced, home, false);
    }

    private void drain(boolean force) throws IOException {
        try (FileChannel file = FileChannel.open(hidden(), StandardOpenOption.WRITE)) {
            ByteBuffer bytes = ByteBuffer.wrap(buffer, 0, buffered);
            while (bytes.hasRemaining()) {
                file.write(bytes, written + bytes.position());
            }
            if (force) {
                file.force(true);
            }
        } catch (IOException e) {
            throw new IOException(hidden() + " cannot be written: " + e, e);
        }
        written += buffered;
        buffered = 0;
    }

    @Override
    public String getBucketId() {
        return bucketId;
    }

    @Override
    public long getCreationTime() {
        return creationTime;
    }

    @Override
    public long getSize() {
        return written + buffered;
    }

    @Override
    public long getLastUpdateTime() {
        return lastUpdateTime;
    }
}
