package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.spi.support.Log;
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
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The unread bytes of results that may be read only after others, or after the job has ended. When memory is full, the
 * job waits for the reader. If there is none yet, or it is itself waiting for the job, they overflow to a file.
 *
 * <p>They stand in portions, one for each checkpoint. Where a restart could take results back, the reader sees a portion
 * only once its checkpoint is complete.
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

    // Guarded by readers. The last portion is the one being written.
    private final Deque<Portion> portions = new ArrayDeque<>(List.of(new Portion()));
    private long visibleUpTo = Portion.OPEN;
    private @Nullable Portion lastRead;
    private long bytesInMemory;
    private long bytesInFiles;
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
            Portion open = portions.getLast();
            if (open.file != null || bytesInMemory >= memoryLimit) {
                overflow(open, bytes);
            } else {
                open.chunks.add(bytes);
                bytesInMemory += bytes.length + CHUNK_OVERHEAD;
            }
        }
        wakeUp.run();
    }

    private boolean isFull() {
        return bytesInFiles > 0 || bytesInMemory >= memoryLimit;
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

    private void overflow(Portion open, byte[] bytes) throws IOException {
        if (open.file == null) {
            open.file = new OverflowFile(directory);
        }
        if (bytesInFiles + bytes.length > fileLimit) {
            throw new IOException(
                    "The unread results of collectAsync() have filled %d MB on disk. Read each stream on a thread of its own while the job runs, or write it to a sink."
                            .formatted(fileLimit >> 20));
        }
        open.file.append(bytes);
        bytesInFiles += bytes.length;
    }

    /**
     * An attempt begins: keeps what its checkpoint covers, and drops the rest. With {@code staged}, the attempt's results
     * wait for {@link #commit}.
     */
    void restartFrom(long checkpointId, boolean staged) {
        synchronized (readers) {
            if (lastRead != null && lastRead.checkpointId > checkpointId) {
                throw new SuppressRestartsException(
                        "The job failed after some of its results had been read, and a restart would repeat them. Enable checkpointing.",
                        null);
            }
            while (!portions.isEmpty() && portions.getLast().checkpointId > checkpointId) {
                drop(portions.removeLast());
            }
            portions.add(new Portion());
            visibleUpTo = staged ? checkpointId : Portion.OPEN;
        }
        wakeUp.run();
    }

    /** What has been delivered so far belongs to this checkpoint. */
    void seal(long checkpointId) {
        synchronized (readers) {
            portions.getLast().checkpointId = checkpointId;
            portions.add(new Portion());
        }
    }

    /** Shows the reader what this checkpoint covers; with {@code Long.MAX_VALUE}, everything. */
    void commit(long checkpointId) {
        synchronized (readers) {
            visibleUpTo = Math.max(visibleUpTo, checkpointId);
        }
        wakeUp.run();
    }

    /** The oldest bytes, or null if there are none. From now on, the calling thread paces the job. */
    @Nullable
    Buffer take() throws IOException {
        byte[] bytes;
        synchronized (readers) {
            reader = Thread.currentThread();
            bytes = takeVisible();
            if (!isFull()) {
                readers.notifyAll();
            }
        }
        return bytes == null
                ? null
                : new BufferBuilder(MemorySegment.wrap(bytes), unpooled -> {}).sliceTo(bytes.length);
    }

    private byte @Nullable [] takeVisible() throws IOException {
        for (Portion first = portions.getFirst(); first.checkpointId <= visibleUpTo; first = portions.getFirst()) {
            byte[] bytes = first.chunks.poll();
            if (bytes != null) {
                bytesInMemory -= bytes.length + CHUNK_OVERHEAD;
            } else if (first.file != null && !first.file.isDrained()) {
                bytes = first.file.take(MemorySegment.DEFAULT_SIZE);
            }
            if (bytes != null) {
                lastRead = first;
                return bytes;
            }
            drop(first);
            if (portions.size() == 1) {
                break;
            }
            portions.removeFirst();
        }
        return null;
    }

    @Override
    public void announce() {}

    /** The reader goes by the end of the job instead. */
    @Override
    public void end() {}

    void close() {
        synchronized (readers) {
            closed = true;
            portions.forEach(this::drop);
            readers.notifyAll();
        }
    }

    private void drop(Portion portion) {
        for (byte[] chunk = portion.chunks.poll(); chunk != null; chunk = portion.chunks.poll()) {
            bytesInMemory -= chunk.length + CHUNK_OVERHEAD;
        }
        try {
            if (portion.file != null) {
                bytesInFiles -= portion.file.size();
                portion.file.close();
            }
        } catch (IOException e) {
            Log.warn("A temporary file of results cannot be removed: " + e);
        }
        portion.file = null;
    }

    /** What is in the file is newer than what is in memory. */
    private static final class Portion {
        static final long OPEN = Long.MAX_VALUE;

        final Deque<byte[]> chunks = new ArrayDeque<>();
        long checkpointId = OPEN;

        @Nullable
        OverflowFile file;
    }
}
