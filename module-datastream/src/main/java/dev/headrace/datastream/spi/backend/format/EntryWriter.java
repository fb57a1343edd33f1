package dev.headrace.datastream.spi.backend.format;

import dev.headrace.memory.DataOutputView;
import java.io.IOException;

/**
 * Writes the entries of one key group in the form that every back end reads. An entry is its time, if it is a
 * timeline's, written with {@code writeLong}; then {@link #beginKey} and the key; then {@link #beginValue} and the
 * value; then {@link #endEntry}.
 */
public final class EntryWriter extends DataOutputView {
    private static final int FIRST_BLOCK = 128;
    private static final int FULL_BLOCK = 32 * 1024;
    private static final int LARGEST_ENTRY = Integer.MAX_VALUE - 8;

    /** Takes blocks of whole entries. The array is its own from then on. */
    @FunctionalInterface
    public interface Blocks {
        void add(byte[] block, int length) throws IOException;
    }

    private final Blocks blocks;
    private int entryStart;
    // Where the bytes of the open key or value start. The byte before them is kept for their length.
    private int fieldStart;
    private long entries;

    public EntryWriter(Blocks blocks) {
        this.blocks = blocks;
    }

    public void beginKey() throws IOException {
        fieldStart = claim(1) + 1;
    }

    public void beginValue() throws IOException {
        endField();
        fieldStart = claim(1) + 1;
    }

    /** The bytes written since {@link #beginValue}. */
    public int valueLength() {
        return position - fieldStart;
    }

    public void endEntry() throws IOException {
        endField();
        entryStart = position;
        entries++;
    }

    private void endField() throws IOException {
        int length = position - fieldStart;
        if (length < 0x80) {
            array[fieldStart - 1] = (byte) length;
        } else {
            insertLength(length);
        }
    }

    private void insertLength(int length) throws IOException {
        int furtherBytes = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(length)) / 7;
        claim(furtherBytes);
        int end = position;
        System.arraycopy(array, fieldStart, array, fieldStart + furtherBytes, length);
        position = fieldStart - 1;
        writeVarInt(length);
        position = end;
    }

    /** Hands over what is left, and returns the number of entries. Nothing is written afterwards. */
    public long finish() throws IOException {
        if (entryStart > 0) {
            blocks.add(array, entryStart);
        }
        return entries;
    }

    @Override
    protected void makeRoom(int length) throws IOException {
        int begun = position - entryStart;
        long needed = (long) begun + length;
        if (needed > LARGEST_ENTRY) {
            throw new IOException("Cannot store a value of 2 GiB or more, such as all of one key's records in a window."
                    + " Aggregate as records arrive, or use list or map state, which have no such limit.");
        }
        long usual = Math.min(FULL_BLOCK, Math.max(FIRST_BLOCK, 2L * array.length));
        byte[] next = new byte[(int) Math.min(LARGEST_ENTRY, Math.max(usual, needed + begun))];
        System.arraycopy(array, entryStart, next, 0, begun);
        if (entryStart > 0) {
            blocks.add(array, entryStart);
        }
        fieldStart -= entryStart;
        entryStart = 0;
        array = next;
        position = begun;
        limit = next.length;
    }
}
