package dev.headrace.network;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.TempFiles;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A blocking partition: its consumers read once it has finished, and the producer never waits for them. However many
 * consumers there are, it takes a fixed amount of memory, one data file and one index file.
 *
 * <p>Records gather in a sort buffer, clustered by subpartition. Each time that it fills, it goes to disk as one region.
 * A consumer's gate reads its part of each region, on the consumer's thread.
 *
 * <p><b>Ownership:</b> the memory is released when the writer finishes or closes. The files are gone once each consumer
 * has read to its end or closed its gate, or when the writer closes without finishing.
 */
public final class SortMergePartition extends ResultPartition {
    private final List<InputChannel> consumers;
    private final MemoryManager memory;
    private final long memoryBytes;
    private final PartitionFiles files;
    private @Nullable ClusteringBuffer sortBuffer;

    /**
     * Reserves {@code memoryBytes} of {@code memory} for the sort buffer, which is on the heap and allocated as it
     * fills. Any size works; 128 KB for each consumer and at least 1 MB is fast.
     *
     * @param codec null for no compression
     */
    public SortMergePartition(
            MemoryManager memory,
            long memoryBytes,
            TempFiles tempFiles,
            @Nullable BlockCodec codec,
            List<InputChannel> consumers)
            throws IOException {
        super(consumers.size());
        this.consumers = List.copyOf(consumers);
        this.memory = memory;
        this.memoryBytes = memoryBytes;
        memory.reserve(this, memoryBytes);
        try {
            files = PartitionFiles.create(tempFiles, channels.length, codec);
        } catch (IOException | RuntimeException e) {
            memory.release(this, memoryBytes);
            throw e;
        }
        sortBuffer = new ClusteringBuffer(memoryBytes, channels.length, new RegionWriter(files));
    }

    private ClusteringBuffer sortBuffer() throws ExchangeClosedException {
        if (sortBuffer == null) {
            throw new ExchangeClosedException("This partition has finished or closed; it takes no more records.");
        }
        return sortBuffer;
    }

    @Override
    BufferBuilder requestBuilder(int subpartition) throws IOException {
        ClusteringBuffer buffer = sortBuffer();
        BufferBuilder builder = buffer.tryRequest();
        if (builder != null) {
            return builder;
        }
        sealAll();
        buffer.spill();
        return requireNonNull(buffer.tryRequest());
    }

    @Override
    void deliver(int subpartition, Buffer buffer) throws IOException {
        sortBuffer().add(subpartition, buffer);
    }

    @Override
    void flush() {}

    @Override
    void end() throws IOException {
        sortBuffer().spill();
        for (int i = 0; i < consumers.size(); i++) {
            InputChannel consumer = consumers.get(i);
            consumer.gate.attach(consumer, new SubpartitionReader(files, i));
        }
        close();
    }

    @Override
    void close() {
        if (sortBuffer != null) {
            sortBuffer = null;
            files.release();
            memory.releaseAll(this);
        }
    }

    @Override
    public String toString() {
        return "The sort buffer (%d bytes) of a blocking partition for %d consumers"
                .formatted(memoryBytes, consumers.size());
    }
}
