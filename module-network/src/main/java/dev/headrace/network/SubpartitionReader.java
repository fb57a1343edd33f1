package dev.headrace.network;

import static dev.headrace.network.PartitionFiles.BLOCK_HEADER;
import static dev.headrace.network.PartitionFiles.FILE_HEADER;
import static dev.headrace.network.PartitionFiles.INDEX_ENTRY;
import static dev.headrace.network.PartitionFiles.LARGEST_BLOCK;
import static java.util.Objects.requireNonNull;

import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.MemorySegment;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one subpartition's blocks from finished {@link PartitionFiles}, on the consumer's thread. */
final class SubpartitionReader {
    /** A gate reads one buffer at a time, so all its readers share this memory. */
    static final class Scratch {
        private final byte[] stored = new byte[BLOCK_HEADER + LARGEST_BLOCK];
        private byte @Nullable [] restored;
    }

    private final PartitionFiles files;
    private long nextEntry;
    private long nextBlock;
    private long regionEnd;

    SubpartitionReader(PartitionFiles files, int subpartition) {
        files.retain();
        this.files = files;
        nextEntry = FILE_HEADER + (long) subpartition * INDEX_ENTRY;
    }

    /** The next block, valid until the scratch memory is used again, or null at the end. */
    @Nullable
    Buffer next(Scratch scratch) throws IOException {
        if (regionEnd == 0) {
            files.verifyHeaders();
        }
        while (nextBlock == regionEnd) {
            if (nextEntry >= files.index.size()) {
                return null;
            }
            readEntry(scratch.stored);
        }
        return readBlock(scratch);
    }

    private void readEntry(byte[] entry) throws IOException {
        files.index.read(nextEntry, entry, 0, INDEX_ENTRY);
        verify(entry, INDEX_ENTRY, "index", nextEntry);
        nextBlock = LittleEndian.getLong(entry, 4);
        regionEnd = LittleEndian.getLong(entry, 12);
        nextEntry += (long) files.subpartitions * INDEX_ENTRY;
    }

    private Buffer readBlock(Scratch scratch) throws IOException {
        byte[] block = scratch.stored;
        files.data.read(nextBlock, block, 0, BLOCK_HEADER);
        int stored = LittleEndian.getInt(block, 4);
        int raw = LittleEndian.getInt(block, 8);
        if (stored < 1 || stored > raw || raw > LARGEST_BLOCK || BLOCK_HEADER + stored > regionEnd - nextBlock) {
            throw PartitionFiles.corrupt("data", nextBlock, "a block has an impossible length");
        }
        files.data.read(nextBlock + BLOCK_HEADER, block, BLOCK_HEADER, stored);
        verify(block, BLOCK_HEADER + stored, "data", nextBlock);
        nextBlock += BLOCK_HEADER + stored;
        if (stored == raw) {
            return unpooled(block, BLOCK_HEADER, BLOCK_HEADER + raw);
        }
        if (scratch.restored == null) {
            scratch.restored = new byte[LARGEST_BLOCK];
        }
        requireNonNull(files.codec).decompress(block, BLOCK_HEADER, stored, scratch.restored, raw);
        return unpooled(scratch.restored, 0, raw);
    }

    private static void verify(byte[] bytes, int length, String kind, long position) throws MalformedDataException {
        if (LittleEndian.getInt(bytes, 0) != PartitionFiles.checksum(bytes, 0, length, position)) {
            throw PartitionFiles.corrupt(kind, position, "a checksum does not match");
        }
    }

    private static Buffer unpooled(byte[] bytes, int start, int end) {
        return new Buffer(new BufferBuilder(MemorySegment.wrap(bytes), MemorySegment::release), start, end);
    }

    /** Called once. */
    void close() {
        files.release();
    }
}
