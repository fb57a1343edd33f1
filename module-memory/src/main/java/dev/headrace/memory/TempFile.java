package dev.headrace.memory;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A file from {@link TempFiles}: appended to, read at any position, and gone once closed.
 *
 * <p><b>Thread:</b> one appends at a time; any number read. Interrupting a thread that is using the file closes it.
 */
public final class TempFile implements Closeable {
    // The JDK copies heap bytes through a direct buffer as large as the request, and the thread keeps that buffer.
    private static final int LARGEST_TRANSFER = 256 * 1024;

    private final TempFiles home;
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();

    TempFile(TempFiles home, FileChannel channel) {
        this.home = home;
        this.channel = channel;
    }

    public long size() {
        return size.get();
    }

    /** Returns the position of the first byte. */
    public long append(byte[] bytes, int offset, int length) throws IOException {
        return append(ByteBuffer.wrap(bytes, offset, length));
    }

    /** Consumes all that remains in {@code bytes}, and returns the position of the first byte. */
    public long append(ByteBuffer bytes) throws IOException {
        long start = size();
        long end = start;
        try {
            while (bytes.hasRemaining()) {
                end += advance(bytes, channel.write(nextTransfer(bytes), end));
            }
        } catch (ClosedChannelException e) {
            throw closed(e);
        } catch (IOException e) {
            throw home.writeFailed(e);
        }
        size.set(end);
        home.wrote(end - start);
        return start;
    }

    /** Reads exactly {@code length} bytes. */
    public void read(long position, byte[] target, int offset, int length) throws IOException {
        read(position, ByteBuffer.wrap(target, offset, length));
    }

    /** Fills all that remains in {@code target}. */
    public void read(long position, ByteBuffer target) throws IOException {
        long next = position;
        try {
            while (target.hasRemaining()) {
                int count = channel.read(nextTransfer(target), next);
                if (count < 0) {
                    throw new MalformedDataException("A temporary file of %d bytes has no %d bytes at position %d."
                            .formatted(size(), target.remaining(), next));
                }
                next += advance(target, count);
            }
        } catch (ClosedChannelException e) {
            throw closed(e);
        }
    }

    private static ByteBuffer nextTransfer(ByteBuffer bytes) {
        return bytes.slice(bytes.position(), Math.min(bytes.remaining(), LARGEST_TRANSFER));
    }

    private static int advance(ByteBuffer bytes, int count) {
        bytes.position(bytes.position() + count);
        return count;
    }

    private static IOException closed(ClosedChannelException cause) {
        return new IOException("A temporary file was closed, or a thread that used it was interrupted.", cause);
    }

    @Override
    public void close() {
        home.forget(this);
        try {
            channel.close();
        } catch (IOException e) {
            // The handle is gone all the same, and nobody will read the bytes that may not have reached the disk.
        }
    }
}
