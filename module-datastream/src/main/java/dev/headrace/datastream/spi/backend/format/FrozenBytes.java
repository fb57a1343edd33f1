package dev.headrace.datastream.spi.backend.format;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.CoreOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.memory.TempFile;
import dev.headrace.memory.TempFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Holds the blocks of a snapshot until they are written. All snapshots in the JVM share a sixteenth of the heap, and
 * the rest goes to a temporary file, so that state that fits the heap can also be checkpointed.
 *
 * <p><b>Thread:</b> the task's adds; afterwards any may read, retain and close.
 *
 * <p><b>Ownership:</b> it is freed when its maker, and everyone who retained it, has closed it.
 */
public final class FrozenBytes implements Closeable {
    private static final AtomicLong SHARED_BUDGET =
            new AtomicLong(Runtime.getRuntime().maxMemory() / 16);

    /** Its bytes are null if they are in the file. */
    @SuppressWarnings("ArrayRecordComponent")
    record Block(byte @Nullable [] bytes, long position, int length) {}

    private final ExecutionConfig config;
    private final AtomicLong budget;
    private final AtomicInteger holders = new AtomicInteger(1);
    private long onHeap;
    private @Nullable TempFile file;

    public FrozenBytes(ExecutionConfig config) {
        this(config, SHARED_BUDGET);
    }

    public FrozenBytes(ExecutionConfig config, AtomicLong budget) {
        this.config = config;
        this.budget = budget;
    }

    public Block add(byte[] bytes, int length) throws IOException {
        if (budget.addAndGet(-bytes.length) >= 0) {
            onHeap += bytes.length;
            return new Block(bytes, 0, length);
        }
        budget.addAndGet(bytes.length);
        if (file == null) {
            file = new TempFiles(Path.of(config.getTempDirectories().get(0)), CoreOptions.TMP_DIRS.key()).create();
        }
        return new Block(null, file.append(bytes, 0, length), length);
    }

    /** An array that starts with the block, and must not be changed. */
    byte[] read(Block block) throws IOException {
        byte[] bytes = block.bytes();
        if (bytes == null) {
            bytes = new byte[block.length()];
            requireNonNull(file).read(block.position(), bytes, 0, bytes.length);
        }
        return bytes;
    }

    public void retain() {
        holders.incrementAndGet();
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0) {
            budget.addAndGet(onHeap);
            if (file != null) {
                file.close();
            }
        }
    }
}
