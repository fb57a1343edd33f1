package dev.headrace.datastream.runtime.operators.sink;

import dev.headrace.datastream.config.CoreOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.memory.TempFile;
import dev.headrace.memory.TempFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The serialized committables that one subtask stages between two checkpoints. All spools in the JVM share a small part of
 * the heap, and the rest goes to a temporary file.
 *
 * <p><b>Thread:</b> the task's adds; afterwards any may read, retain and release.
 *
 * <p><b>Ownership:</b> it is freed when its maker, and everyone who retained it, has released it.
 */
final class Spool {
    /** What a committable costs on the heap beside its bytes. */
    static final int OVERHEAD = 64;

    private static final AtomicLong HEAP_LEFT =
            new AtomicLong(Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16));

    private final ExecutionConfig config;
    private final AtomicInteger holders = new AtomicInteger(1);
    // The oldest. Those after them are in the file, each behind its length.
    private final List<byte[]> onHeap = new ArrayList<>();
    private long heapBytes;
    private @Nullable TempFile file;
    private long count;
    private long bytes;

    Spool(ExecutionConfig config) {
        this.config = config;
    }

    void add(byte[] committable) throws IOException {
        if (file == null && reserve(OVERHEAD + (long) committable.length)) {
            onHeap.add(committable);
        } else {
            if (file == null) {
                file = new TempFiles(Path.of(config.getTempDirectories().get(0)), CoreOptions.TMP_DIRS.key()).create();
            }
            file.append(
                    ByteBuffer.allocate(Integer.BYTES)
                            .putInt(committable.length)
                            .array(),
                    0,
                    Integer.BYTES);
            file.append(committable, 0, committable.length);
        }
        count++;
        bytes += committable.length;
    }

    private boolean reserve(long size) {
        if (HEAP_LEFT.addAndGet(-size) < 0) {
            HEAP_LEFT.addAndGet(size);
            return false;
        }
        heapBytes += size;
        return true;
    }

    long bytes() {
        return bytes;
    }

    long count() {
        return count;
    }

    /** Oldest first. The reader must not change them. */
    <X extends Exception> void forEach(Reader<X> reader) throws IOException, X {
        for (byte[] committable : onHeap) {
            reader.read(committable);
        }
        ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
        for (long position = 0; file != null && position < file.size(); position += Integer.BYTES + length.getInt(0)) {
            file.read(position, length.array(), 0, Integer.BYTES);
            byte[] committable = new byte[length.getInt(0)];
            file.read(position + Integer.BYTES, committable, 0, committable.length);
            reader.read(committable);
        }
    }

    void retain() {
        holders.incrementAndGet();
    }

    void release() {
        if (holders.decrementAndGet() == 0) {
            HEAP_LEFT.addAndGet(heapBytes);
            onHeap.clear();
            if (file != null) {
                file.close();
            }
        }
    }

    interface Reader<X extends Exception> {
        void read(byte[] committable) throws IOException, X;
    }
}
