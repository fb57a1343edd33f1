package dev.headrace.network;

import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.TempFile;
import dev.headrace.memory.TempFiles;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The data file and the index file of a {@link SortMergePartition}, and their format. Numbers are little-endian.
 *
 * <pre>
 * each file   = magic:4 version:4, then regions
 * data region = for each subpartition, or once for a broadcast: blocks
 * block       = checksum:4 storedLength:4 rawLength:4 bytes     (compressed if storedLength &lt; rawLength)
 * index region = for each subpartition: checksum:4 start:8 end:8 (the range of its blocks in the data file)
 * </pre>
 *
 * <p><b>Ownership:</b> the producer and each reader hold one reference. The last to let go deletes the files.
 */
final class PartitionFiles {
    static final int FILE_HEADER = 8;
    static final int BLOCK_HEADER = 12;
    static final int LARGEST_BLOCK = 64 * 1024;
    static final int INDEX_ENTRY = 20;

    private static final int DATA_MAGIC = 0x44535248; // HRSD
    private static final int INDEX_MAGIC = 0x49535248; // HRSI
    private static final int VERSION = 1;

    final TempFile data;
    final TempFile index;
    final int subpartitions;
    final @Nullable BlockCodec codec;
    private final AtomicInteger references = new AtomicInteger(1);

    PartitionFiles(TempFile data, TempFile index, int subpartitions, @Nullable BlockCodec codec) {
        this.data = data;
        this.index = index;
        this.subpartitions = subpartitions;
        this.codec = codec;
    }

    static PartitionFiles create(TempFiles home, int subpartitions, @Nullable BlockCodec codec) throws IOException {
        TempFile data = create(home, DATA_MAGIC);
        try {
            return new PartitionFiles(data, create(home, INDEX_MAGIC), subpartitions, codec);
        } catch (IOException e) {
            data.close();
            throw e;
        }
    }

    private static TempFile create(TempFiles home, int magic) throws IOException {
        TempFile file = home.create();
        try {
            file.append(header(magic), 0, FILE_HEADER);
            return file;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    private static byte[] header(int magic) {
        byte[] header = new byte[FILE_HEADER];
        LittleEndian.putInt(header, 0, magic);
        LittleEndian.putInt(header, Integer.BYTES, VERSION);
        return header;
    }

    void verifyHeaders() throws IOException {
        verifyHeader(data, DATA_MAGIC, "data");
        verifyHeader(index, INDEX_MAGIC, "index");
    }

    private static void verifyHeader(TempFile file, int magic, String kind) throws IOException {
        byte[] found = new byte[FILE_HEADER];
        file.read(0, found, 0, FILE_HEADER);
        if (!Arrays.equals(found, header(magic))) {
            throw corrupt(kind, 0, "it does not start with the magic number and version " + VERSION);
        }
    }

    /**
     * The checksum of the block or entry at {@code offset}, whose first four bytes are for the checksum itself. The
     * position in the file is mixed in, so that sound bytes in the wrong place fail too.
     */
    static int checksum(byte[] bytes, int offset, int length, long position) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset + Integer.BYTES, length - Integer.BYTES);
        return (int) crc.getValue() ^ Long.hashCode(position);
    }

    static MalformedDataException corrupt(String kind, long position, String symptom) {
        return new MalformedDataException(
                "The %s file of a blocking shuffle is corrupt at byte %d: %s. Check the disk that holds temporary files."
                        .formatted(kind, position, symptom));
    }

    void retain() {
        references.incrementAndGet();
    }

    void release() {
        if (references.decrementAndGet() == 0) {
            data.close();
            index.close();
        }
    }
}
