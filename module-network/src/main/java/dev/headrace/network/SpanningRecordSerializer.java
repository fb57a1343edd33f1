package dev.headrace.network;

import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.LittleEndian;
import java.io.IOException;

/**
 * Frames the records of one channel. A serializer writes through this view straight into the channel's segment. Only a
 * record that does not fit moves to a spill array, from which it is cut into as many segments as it needs.
 *
 * <p><b>Thread:</b> the producer's.
 */
public final class SpanningRecordSerializer extends DataOutputView {
    private static final byte[] NO_SEGMENT = new byte[0];

    private final ResultSubpartition subpartition;
    private byte[] segment = NO_SEGMENT;
    // The end of the last whole frame in the segment, and so the start of the next.
    private int committed;
    private boolean spilling;

    SpanningRecordSerializer(ResultSubpartition subpartition) {
        this.subpartition = subpartition;
    }

    /** Starts a frame, dropping any that was begun and not committed. */
    public void begin() throws IOException {
        if (spilling) {
            returnToSegment();
        }
        position = committed;
        claim(Frame.HEADER_LENGTH);
    }

    /** Starts a {@link Frame#TIMESTAMPED_RECORD}. */
    public void begin(long timestamp) throws IOException {
        begin();
        int start = claim(Long.BYTES);
        LittleEndian.putLong(array, start, timestamp);
    }

    /** Ends the frame as one of the given {@link Frame} kind. It may wait for buffers. */
    public void commit(int kind) throws IOException {
        if (spilling) {
            commitSpilled(kind);
        } else {
            LittleEndian.putInt(array, committed, Frame.header(kind, position - committed - Frame.HEADER_LENGTH));
            committed = position;
        }
    }

    @Override
    protected void makeRoom(int length) throws IOException {
        int start = spilling ? 0 : committed;
        int written = position - start;
        long needed = (long) written + length;
        long largest = (long) Frame.MAX_LENGTH + Frame.HEADER_LENGTH;
        if (needed > largest) {
            throw new IOException("A record of at least " + needed + " bytes is over the limit of 1 GiB; split it.");
        }
        // The spill array is dropped after the record, so that one huge record does not stay on the heap.
        byte[] spill = new byte[(int) Math.min(largest, Math.max(needed, 2L * written) + 128)];
        System.arraycopy(array, start, spill, 0, written);
        array = spill;
        position = written;
        limit = spill.length;
        spilling = true;
    }

    private void commitSpilled(int kind) throws IOException {
        byte[] frame = array;
        int length = position;
        LittleEndian.putInt(frame, 0, Frame.header(kind, length - Frame.HEADER_LENGTH));
        for (int copied = 0; copied < length; ) {
            if (committed == segment.length) {
                seal();
                segment = subpartition.open();
            }
            int part = Math.min(length - copied, segment.length - committed);
            System.arraycopy(frame, copied, segment, committed, part);
            copied += part;
            committed += part;
        }
        returnToSegment();
    }

    private void returnToSegment() {
        array = segment;
        position = committed;
        limit = segment.length;
        spilling = false;
    }

    boolean holdsSegment() {
        return subpartition.isOpen();
    }

    /** Hands over all committed frames. */
    void publish() throws IOException {
        subpartition.publish(committed);
    }

    /** Hands over all committed frames and gives up the rest of the segment. */
    void seal() throws IOException {
        publish();
        release();
    }

    void release() {
        subpartition.release();
        segment = NO_SEGMENT;
        committed = 0;
        returnToSegment();
    }
}
