package dev.headrace.datastream.runtime.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.headrace.datastream.runtime.storage.Manifest.Block;
import dev.headrace.datastream.runtime.storage.Manifest.Span;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The one file into which all subtasks write their state, block by block, so that a checkpoint costs the same few syncs
 * whatever the size of the job.
 *
 * <p><b>Thread:</b> any; each {@link Stream} belongs to one.
 */
final class DataFile implements Closeable {
    static final String FILE_NAME = "state";
    static final int BLOCK_SIZE = 256 << 10;

    private static final int MAGIC = 0x48524344; // HRCD
    private static final int HEAD = 2 * Integer.BYTES;

    private final Disk disk;
    private final Path path;
    private final FileChannel channel;
    private final AtomicLong end = new AtomicLong(HEAD);

    DataFile(Disk disk, Path folder) throws IOException {
        this.disk = disk;
        path = folder.resolve(FILE_NAME);
        channel = FileChannel.open(path, CREATE_NEW, WRITE);
    }

    void finish() throws IOException {
        try (channel) {
            ByteBuffer head = ByteBuffer.allocate(HEAD).putInt(MAGIC).putInt(ManifestFormat.VERSION);
            disk.write(path, channel, head.flip(), 0);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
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
            long position = end.getAndAdd(filled);
            disk.write(path, channel, ByteBuffer.wrap(buffer, 0, filled), position);
            blocks.add(new Block(position, filled, Checksums.of(buffer, filled)));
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
