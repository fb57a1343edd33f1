package dev.headrace.network;

import static dev.headrace.network.PartitionFiles.BLOCK_HEADER;
import static dev.headrace.network.PartitionFiles.INDEX_ENTRY;
import static dev.headrace.network.PartitionFiles.LARGEST_BLOCK;

import dev.headrace.memory.LittleEndian;
import java.io.IOException;
import java.util.List;

/** Appends regions to {@link PartitionFiles}, on the producer's thread. */
final class RegionWriter {
    private final PartitionFiles files;
    private final byte[] entries;
    private final byte[] block = new byte[BLOCK_HEADER + LARGEST_BLOCK];
    private final byte[] compressed;
    private int filled;

    RegionWriter(PartitionFiles files) {
        this.files = files;
        entries = new byte[files.subpartitions * INDEX_ENTRY];
        compressed = new byte[files.codec == null ? 0 : BLOCK_HEADER + files.codec.maxCompressedLength(LARGEST_BLOCK)];
    }

    void write(List<List<Buffer>> buckets) throws IOException {
        for (int subpartition = 0; subpartition < files.subpartitions; subpartition++) {
            long start = files.data.size();
            writeBlocks(buckets.get(subpartition));
            putEntry(subpartition, start);
        }
        files.index.append(entries, 0, entries.length);
    }

    /** Writes the bytes once, and points every subpartition at them. */
    void writeBroadcast(List<Buffer> buffers) throws IOException {
        long start = files.data.size();
        writeBlocks(buffers);
        for (int subpartition = 0; subpartition < files.subpartitions; subpartition++) {
            putEntry(subpartition, start);
        }
        files.index.append(entries, 0, entries.length);
    }

    private void putEntry(int subpartition, long start) {
        int at = subpartition * INDEX_ENTRY;
        LittleEndian.putLong(entries, at + 4, start);
        LittleEndian.putLong(entries, at + 12, files.data.size());
        LittleEndian.putInt(entries, at, PartitionFiles.checksum(entries, at, INDEX_ENTRY, files.index.size() + at));
    }

    private void writeBlocks(List<Buffer> buffers) throws IOException {
        for (Buffer buffer : buffers) {
            for (int next = buffer.start(); next < buffer.end(); ) {
                int part = Math.min(buffer.end() - next, LARGEST_BLOCK - filled);
                System.arraycopy(buffer.array(), next, block, BLOCK_HEADER + filled, part);
                next += part;
                filled += part;
                if (filled == LARGEST_BLOCK) {
                    writeBlock();
                }
            }
        }
        if (filled > 0) {
            writeBlock();
        }
    }

    private void writeBlock() throws IOException {
        int stored = files.codec == null
                ? filled
                : Math.min(filled, files.codec.compress(block, BLOCK_HEADER, filled, compressed, BLOCK_HEADER));
        byte[] bytes = stored < filled ? compressed : block;
        LittleEndian.putInt(bytes, 4, stored);
        LittleEndian.putInt(bytes, 8, filled);
        LittleEndian.putInt(bytes, 0, PartitionFiles.checksum(bytes, 0, BLOCK_HEADER + stored, files.data.size()));
        files.data.append(bytes, 0, BLOCK_HEADER + stored);
        filled = 0;
    }
}
