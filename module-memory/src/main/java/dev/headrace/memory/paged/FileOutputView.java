package dev.headrace.memory.paged;

import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.TempFile;
import java.io.IOException;
import java.util.zip.CRC32C;

/**
 * Appends records to a {@link TempFile}, in blocks of whole records. A block is its length, a CRC-32C and the records.
 * Nothing else may append to the file between the first record and the last {@link #flush}.
 */
public final class FileOutputView extends RecordOutputView {
    static final int BLOCK_HEADER_LENGTH = 2 * Integer.BYTES;

    private final TempFile file;
    private final byte[] block;

    /** A block is longer than {@code blockSize} only if it is a single record. */
    public FileOutputView(TempFile file, int blockSize) {
        this.file = file;
        block = new byte[BLOCK_HEADER_LENGTH + blockSize];
        setWindow(block, BLOCK_HEADER_LENGTH);
    }

    public void endRecord() throws IOException {
        sealRecord();
        recordStart = position;
        if (array != block) {
            flush();
        }
    }

    @Override
    protected void makeRoom(int length) throws IOException {
        // Refused first, or the block would be written again with the next record.
        lengthWith(length);
        writeBlock();
        moveRecord(block, BLOCK_HEADER_LENGTH, length);
    }

    /** Writes out all ended records, and returns the position in the file after them. Call it between records. */
    public long flush() throws IOException {
        writeBlock();
        setWindow(block, BLOCK_HEADER_LENGTH);
        return file.size();
    }

    private void writeBlock() throws IOException {
        int length = recordStart - BLOCK_HEADER_LENGTH;
        if (length > 0) {
            LittleEndian.putInt(array, 0, length);
            LittleEndian.putInt(array, Integer.BYTES, checksum(array, BLOCK_HEADER_LENGTH, length));
            file.append(array, 0, recordStart);
        }
    }

    static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
