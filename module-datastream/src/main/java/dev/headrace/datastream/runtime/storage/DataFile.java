package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.runtime.storage.Manifest.Block;
import dev.headrace.datastream.runtime.storage.Manifest.Span;
import dev.headrace.datastream.spi.storage.Upload;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The one file into which all subtasks write their state, block by block, so that a checkpoint costs the same few requests
 * whatever the size of the job.
 *
 * <p><b>Thread:</b> any; each {@link Stream} belongs to one.
 */
final class DataFile implements Closeable {
    static final String FILE_NAME = "state";
    static final int BLOCK_SIZE = 256 << 10;

    private static final int MAGIC = 0x48524344; // HRCD
    private static final int VERSION = 1;

    private final Upload upload;
    // Guarded by this.
    private long end;

    DataFile(StoragePath folder) throws IOException {
        upload = folder.resolve(FILE_NAME).create();
    }

    /** Returns the position of the bytes. */
    private synchronized long append(byte[] bytes, int length) throws IOException {
        if (end == 0) {
            byte[] head = ByteBuffer.allocate(2 * Integer.BYTES)
                    .putInt(MAGIC)
                    .putInt(VERSION)
                    .array();
            upload.write(head);
            end = head.length;
        }
        upload.write(bytes, 0, length);
        end += length;
        return end - length;
    }

    synchronized void finish() throws IOException {
        try (upload) {
            // Even a file without blocks has its head.
            append(new byte[0], 0);
            upload.finish();
        }
    }

    /** Does not wait for a write that is under way. */
    @Override
    public void close() throws IOException {
        upload.close();
    }

    /** One subtask's bytes. All blocks but the last are full, so an offset tells its block. */
    final class Stream extends OutputStream {
        private final List<Block> blocks = new ArrayList<>();
        private byte[] buffer = new byte[512];
        private int filled;

        long position() {
            return (long) blocks.size() * BLOCK_SIZE + filled;
        }

        Span since(long start) {
            return new Span(start, position() - start);
        }

        @Override
        public void write(int value) throws IOException {
            makeRoom();
            buffer[filled++] = (byte) value;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                makeRoom();
                int step = Math.min(length - done, buffer.length - filled);
                System.arraycopy(bytes, offset + done, buffer, filled, step);
                filled += step;
                done += step;
            }
        }

        private void makeRoom() throws IOException {
            if (filled == BLOCK_SIZE) {
                writeBlock();
            } else if (filled == buffer.length) {
                buffer = Arrays.copyOf(buffer, Math.min(BLOCK_SIZE, 8 * filled));
            }
        }

        private void writeBlock() throws IOException {
            blocks.add(new Block(append(buffer, filled), filled, Checksums.of(buffer, filled)));
            filled = 0;
        }

        List<Block> finish() throws IOException {
            if (filled > 0) {
                writeBlock();
            }
            return blocks;
        }
    }
}
