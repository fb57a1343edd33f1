package dev.headrace.datastream.runtime.storage;

import static dev.headrace.datastream.runtime.storage.DataFile.BLOCK_SIZE;

import dev.headrace.datastream.runtime.storage.Manifest.Block;
import dev.headrace.datastream.runtime.storage.Manifest.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Reads what one subtask wrote to the {@link DataFile}. No byte is handed out before its block's checksum has matched. */
final class BlockReader {
    private final StoragePath file;
    private final List<Block> blocks;
    private byte[] buffer = {};
    private int loaded = -1;

    BlockReader(StoragePath folder, List<Block> blocks) {
        this.file = folder.resolve(DataFile.FILE_NAME);
        this.blocks = blocks;
    }

    void verify() throws IOException {
        for (int index = 0; index < blocks.size(); index++) {
            load(index);
        }
    }

    /** Only the stream that was opened last may be read. Its {@code available} is exact up to 2 GB. */
    InputStream open(Span span) throws IOException {
        long length = blocks.isEmpty()
                ? 0
                : (blocks.size() - 1L) * BLOCK_SIZE
                        + blocks.get(blocks.size() - 1).length();
        if (span.start() < 0 || span.length() < 0 || span.length() > length - span.start()) {
            throw damaged("has less than its metadata says");
        }
        return new SpanStream(span);
    }

    DamagedCheckpointException damaged(String fault) {
        return new DamagedCheckpointException(file, fault);
    }

    private void load(int index) throws IOException {
        if (index == loaded) {
            return;
        }
        Block block = blocks.get(index);
        int least = index == blocks.size() - 1 ? 1 : BLOCK_SIZE;
        if (block.position() < 0 || block.length() < least || block.length() > BLOCK_SIZE) {
            throw damaged("does not fit its metadata");
        }
        loaded = -1;
        if (buffer.length < block.length()) {
            buffer = new byte[block.length()];
        }
        try (InputStream bytes = file.read(block.position(), block.length())) {
            if (bytes.readNBytes(buffer, 0, block.length()) < block.length()) {
                throw damaged("is cut short");
            }
        } catch (NoSuchFileException e) {
            throw damaged("is missing");
        }
        if (Checksums.of(buffer, block.length()) != block.checksum()) {
            throw damaged("does not match its checksum in the block at byte " + block.position());
        }
        loaded = index;
    }

    private final class SpanStream extends InputStream {
        private final long end;
        private long next;

        SpanStream(Span span) {
            next = span.start();
            end = next + span.length();
        }

        @Override
        public int available() {
            return (int) Math.min(Integer.MAX_VALUE, end - next);
        }

        @Override
        public int read() throws IOException {
            if (next == end) {
                return -1;
            }
            load((int) (next / BLOCK_SIZE));
            return buffer[(int) (next++ % BLOCK_SIZE)] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (length == 0 || next == end) {
                return length == 0 ? 0 : -1;
            }
            load((int) (next / BLOCK_SIZE));
            int from = (int) (next % BLOCK_SIZE);
            int step = Math.min(Math.min(length, available()), BLOCK_SIZE - from);
            System.arraycopy(buffer, from, target, offset, step);
            next += step;
            return step;
        }
    }
}
