package dev.headrace.memory.paged;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.TempFile;
import java.io.IOException;
import java.util.Objects;

/** Reads, in order, the records that a {@link FileOutputView} wrote. It holds one block and covers one record at a time. */
public final class FileInputView extends DataInputView {
    private static final int BLOCK_HEADER_LENGTH = FileOutputView.BLOCK_HEADER_LENGTH;

    private final TempFile file;
    private final long end;
    private long nextBlock;
    private int nextRecord;
    private int blockLength;

    /** Reads the whole file. */
    public FileInputView(TempFile file) {
        this(file, 0, file.size());
    }

    /** Reads between two positions that {@link FileOutputView#flush} returned. */
    public FileInputView(TempFile file, long start, long end) {
        Objects.checkFromToIndex(start, end, file.size());
        this.file = file;
        this.end = end;
        nextBlock = start;
    }

    /** Moves to the following record, and answers whether there is one. */
    public boolean nextRecord() throws IOException {
        if (nextRecord == blockLength && !readBlock()) {
            return false;
        }
        position = nextRecord + RecordOutputView.HEADER_LENGTH;
        limit = position + LittleEndian.getInt(array, nextRecord);
        nextRecord = limit;
        return true;
    }

    private boolean readBlock() throws IOException {
        if (nextBlock == end) {
            return false;
        }
        byte[] header = new byte[BLOCK_HEADER_LENGTH];
        file.read(nextBlock, header, 0, header.length);
        int length = LittleEndian.getInt(header, 0);
        if (length <= 0 || length > end - nextBlock - header.length) {
            throw corrupt();
        }
        if (length > array.length) {
            // With some room to spare, since blocks differ by up to a record.
            array = new byte[length + length / 16];
        }
        file.read(nextBlock + header.length, array, 0, length);
        if (FileOutputView.checksum(array, 0, length) != LittleEndian.getInt(header, Integer.BYTES)) {
            throw corrupt();
        }
        nextBlock += header.length + length;
        nextRecord = 0;
        blockLength = length;
        return true;
    }

    private MalformedDataException corrupt() {
        return new MalformedDataException(
                "The block at position " + nextBlock + " of a temporary file is corrupt; check the disk.");
    }
}
