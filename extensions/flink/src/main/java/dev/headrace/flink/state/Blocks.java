package dev.headrace.flink.state;

import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.flink.types.SizedBytes;
import dev.headrace.memory.MalformedDataException;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;

/**
 * A run of bytes whose length is not known beforehand, within a longer stream: a magic number and a version, blocks of
 * a length, bytes and their CRC-32C, and a length of zero.
 */
public final class Blocks {
    private static final int MAGIC = 0x4852464C;
    private static final int VERSION = 1;
    private static final int LARGEST = 32 * 1024;

    private Blocks() {}

    /** Closing the result ends the run, and leaves the target open. */
    public static DataOutputStream writeTo(DataOutputStream target) throws IOException {
        target.writeInt(MAGIC);
        target.writeByte(VERSION);
        return new DataOutputStream(new BufferedOutputStream(new Writer(target)));
    }

    /** The result ends with the run. Closing it reads up to there, and leaves the source open. */
    public static DataInputStream readFrom(DataInputStream source) throws IOException {
        if (source.readInt() != MAGIC) {
            throw new MalformedDataException("The state in this snapshot of Flink's was not written by Headrace.");
        }
        int version = source.readUnsignedByte();
        if (version != VERSION) {
            throw new MalformedDataException(
                    "The state has format " + version + ", but this release reads " + VERSION + "; upgrade Headrace.");
        }
        return new DataInputStream(new Reader(source));
    }

    static void writeHeader(StateHeader header, DataOutputStream target) throws IOException {
        for (String text : new String[] {header.name(), header.kind(), header.description()}) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            SizedBytes.write(bytes, bytes.length, target);
        }
        SizedBytes.write(header.format(), header.format().length, target);
    }

    static StateHeader readHeader(DataInputStream source) throws IOException {
        return new StateHeader(readText(source), readText(source), readText(source), SizedBytes.read(source));
    }

    private static String readText(DataInputStream source) throws IOException {
        return new String(SizedBytes.read(source), StandardCharsets.UTF_8);
    }

    private static int checksum(byte[] bytes, int offset, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, offset, length);
        return (int) checksum.getValue();
    }

    private static final class Writer extends OutputStream {
        private final DataOutputStream target;

        Writer(DataOutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                int part = Math.min(LARGEST, length - done);
                target.writeShort(part);
                target.write(bytes, offset + done, part);
                target.writeInt(checksum(bytes, offset + done, part));
                done += part;
            }
        }

        @Override
        public void close() throws IOException {
            target.writeShort(0);
        }
    }

    private static final class Reader extends InputStream {
        private final DataInputStream source;
        private byte[] block = new byte[0];
        private int position;
        private int limit;
        private boolean ended;

        Reader(DataInputStream source) {
            this.source = source;
        }

        @Override
        public int read() throws IOException {
            return hasMore() ? block[position++] & 0xFF : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (length == 0) {
                return 0;
            }
            if (!hasMore()) {
                return -1;
            }
            int part = Math.min(length, limit - position);
            System.arraycopy(block, position, target, offset, part);
            position += part;
            return part;
        }

        private boolean hasMore() throws IOException {
            if (position == limit && !ended) {
                position = 0;
                limit = source.readUnsignedShort();
                ended = limit == 0;
                block = limit > block.length ? new byte[limit] : block;
                source.readFully(block, 0, limit);
                if (!ended && source.readInt() != checksum(block, 0, limit)) {
                    throw new MalformedDataException(
                            "The state is damaged: a checksum differs. Start from another checkpoint or savepoint.");
                }
            }
            return position < limit;
        }

        @Override
        public void close() throws IOException {
            while (hasMore()) {
                position = limit;
            }
        }
    }
}
