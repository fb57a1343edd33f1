package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.core.Log;
import dev.headrace.memory.MemorySegment;
import dev.headrace.network.Buffer;
import dev.headrace.network.BufferBuilder;
import dev.headrace.network.BufferReceiver;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The unread bytes of results that may be read only after others, or after the job has ended. When memory is full, the
 * job waits for the reader. If there is none yet, or it is itself waiting for the job, they overflow to a file.
 *
 * <p><b>Thread:</b> one task delivers, and any thread takes. Unlike other receivers, this one may wait.
 */
final class ResultBacklog implements BufferReceiver {
    private static final int CHUNK_OVERHEAD = 32;
    private static final long PATIENCE_MILLIS = 10_000;

    private final ResultReaders readers;
    private final Runnable wakeUp;
    private final Path directory;
    private final long memoryLimit;
    private final long fileLimit;

    // Guarded by readers. What is in the file is newer than what is in memory.
    private final Deque<byte[]> chunks = new ArrayDeque<>();
    private long bytesInMemory;
    private @Nullable OverflowFile file;
    private @Nullable Thread reader;
    private boolean warned;
    private boolean closed;

    ResultBacklog(ResultReaders readers, Runnable wakeUp, Path directory, long memoryLimit, long fileLimit) {
        this.readers = readers;
        this.wakeUp = wakeUp;
        this.directory = directory;
        this.memoryLimit = memoryLimit;
        this.fileLimit = fileLimit;
    }

    @Override
    public void deliver(Buffer buffer) throws IOException {
        byte[] bytes = Arrays.copyOfRange(buffer.array(), buffer.start(), buffer.end());
        buffer.release();
        synchronized (readers) {
            awaitReader();
            if (closed) {
                throw new IOException("The iterator over these results has been closed.");
            }
            if (isFull()) {
                overflow(bytes);
            } else {
                chunks.add(bytes);
                bytesInMemory += bytes.length + CHUNK_OVERHEAD;
            }
        }
        wakeUp.run();
    }

    private boolean isFull() {
        return file != null || bytesInMemory >= memoryLimit;
    }

    private void awaitReader() throws InterruptedIOException {
        long began = System.nanoTime();
        while (isFull() && reader != null && !readers.isWaiting(reader)) {
            if (!warned && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began) >= PATIENCE_MILLIS) {
                warned = true;
                Log.warn(
                        "The job waits for the thread \"%s\" to read on in the results of collectAsync(). Read them to their end, or close the iterator."
                                .formatted(reader.getName()));
            }
            try {
                readers.wait(PATIENCE_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Interrupted while waiting for results to be read.");
            }
        }
    }

    private void overflow(byte[] bytes) throws IOException {
        if (file == null) {
            file = new OverflowFile(directory);
        }
        if (file.size() + bytes.length > fileLimit) {
            throw new IOException(
                    "The unread results of collectAsync() have filled %d MB on disk. Read each stream on a thread of its own while the job runs, or write it to a sink."
                            .formatted(fileLimit >> 20));
        }
        file.append(bytes);
    }

    /** The oldest bytes, or null if there are none. From now on, the calling thread paces the job. */
    @Nullable
    Buffer take() throws IOException {
        byte[] bytes;
        synchronized (readers) {
            reader = Thread.currentThread();
            bytes = chunks.poll();
            if (bytes != null) {
                bytesInMemory -= bytes.length + CHUNK_OVERHEAD;
            } else if (file != null && !file.isDrained()) {
                bytes = file.take(MemorySegment.DEFAULT_SIZE);
            } else {
                closeFile();
            }
            if (!isFull()) {
                readers.notifyAll();
            }
        }
        return bytes == null
                ? null
                : new BufferBuilder(MemorySegment.wrap(bytes), unpooled -> {}).sliceTo(bytes.length);
    }

    @Override
    public void announce() {}

    /** The reader goes by the end of the job instead. */
    @Override
    public void end() {}

    void close() {
        synchronized (readers) {
            closed = true;
            chunks.clear();
            bytesInMemory = 0;
            closeFile();
            readers.notifyAll();
        }
    }

    private void closeFile() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            Log.warn("A temporary file of results cannot be removed: " + e);
        }
        file = null;
    }
}
