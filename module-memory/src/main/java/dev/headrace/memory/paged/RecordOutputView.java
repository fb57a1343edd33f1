package dev.headrace.memory.paged;

import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.LittleEndian;
import java.io.IOException;

/**
 * A view that stores records, each behind its length, so that a reader can be given one whole record at a time. Write
 * a record between {@link #beginRecord} and the subclass's {@code endRecord}.
 */
public abstract class RecordOutputView extends DataOutputView {
    static final int HEADER_LENGTH = Integer.BYTES;
    static final int LONGEST_RECORD = 1 << 30;

    // Where in the array the record that is being written starts.
    int recordStart;
    private boolean begun;

    RecordOutputView() {}

    /** Starts a record, dropping any that was begun and not ended. */
    public final void beginRecord() throws IOException {
        checkWindow();
        position = recordStart;
        claim(HEADER_LENGTH);
        begun = true;
    }

    /** Throws if the array may no longer be written to. */
    void checkWindow() {}

    /** Fills in the header, and returns the record's length with it. */
    final int sealRecord() {
        if (!begun) {
            throw new IllegalStateException("No record has been begun; call beginRecord first.");
        }
        begun = false;
        int length = position - recordStart;
        LittleEndian.putInt(array, recordStart, length - HEADER_LENGTH);
        return length;
    }

    /** Moves the unfinished record to {@code offset} in {@code spare}, or in a larger array if {@code more} needs one. */
    final void moveRecord(byte[] spare, int offset, int more) throws IOException {
        int written = position - recordStart;
        long needed = lengthWith(more);
        byte[] target = offset + needed <= spare.length
                ? spare
                : new byte[offset + (int) Math.min(LONGEST_RECORD, Math.max(needed, 2L * written))];
        System.arraycopy(array, recordStart, target, offset, written);
        setWindow(target, offset);
        position += written;
    }

    /** The length that the unfinished record would have with {@code more} bytes. Throws if that is too long. */
    final long lengthWith(int more) throws IOException {
        long length = (long) position - recordStart + more;
        if (length > LONGEST_RECORD) {
            throw new IOException("A record of at least " + length + " bytes is over the limit of 1 GiB; split it.");
        }
        return length;
    }

    final void setWindow(byte[] bytes, int start) {
        array = bytes;
        recordStart = start;
        position = start;
        limit = bytes.length;
    }
}
