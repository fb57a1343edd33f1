package dev.headrace.network;

import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.jit.OutOfLine;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Frames the records of one channel. A serializer writes through this view straight into the channel's segment. Only a
 * record that does not fit moves to a spill array, from which it is cut into as many segments as it needs.
 *
 * <p><b>Thread:</b> the producer's.
 */
public final class SpanningRecordSerializer extends DataOutputView {
    private static final byte[] NO_SEGMENT = new byte[0];
    private static final Object[] NO_OBJECTS = new Object[0];

    private final ResultSubpartition subpartition;
    private byte[] segment = NO_SEGMENT;
    // How much of the segment may be filled.
    private int capacity;
    // The end of the last whole frame in the segment, and so the start of the next.
    private int committed;
    private boolean spilling;

    private @Nullable Object[] objects = NO_OBJECTS;
    private int objectCount;
    // Whether a frame of objects starts at committed, and how much of the segment it has yet to take.
    private boolean passing;
    private int room;

    SpanningRecordSerializer(ResultSubpartition subpartition) {
        this.subpartition = subpartition;
    }

    /** Starts a frame, dropping any that was begun and not committed. */
    public void begin() throws IOException {
        if (spilling || passing) {
            commitObjects();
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

    /**
     * Sends a record as the object that it is, in order with the frames. Only two numbers are written, but it takes
     * {@code weight} bytes of the segment, so that objects meet the same back pressure as bytes. It may wait for buffers.
     *
     * <p>The consumer must be an {@link InputChannel} of a {@link PipelinedPartition}. The record is the consumer's from now
     * on, so it must be a copy or immutable.
     *
     * @param hint for {@link SpanningRecordDeserializer#peekHints}
     * @param weight the heap that the record keeps alive, at most half a segment
     */
    public void pass(@Nullable Object record, long timestamp, long hint, int weight) throws IOException {
        int charge = Math.max(Frame.LIGHTEST_OBJECT, weight);
        if (charge > room || objectCount == objects.length) {
            beginObjects(charge);
        }
        room -= charge;
        objects[objectCount++] = record;
        LittleEndian.putLong(array, position, timestamp);
        LittleEndian.putLong(array, position + Long.BYTES, hint);
        position += Frame.PER_OBJECT;
    }

    @OutOfLine
    private void beginObjects(int charge) throws IOException {
        commitObjects();
        int head = Frame.HEADER_LENGTH + Frame.OBJECTS_HEAD;
        if (charge > capacity - committed - head || (objectCount > 0 && objectCount == objects.length)) {
            nextSegment(head + charge);
            if (charge > capacity - head) {
                throw new IllegalArgumentException(
                        "An object of " + charge + " bytes does not fit a segment of " + capacity + "; serialize it.");
            }
        }
        returnToSegment();
        if (objectCount == 0) {
            // Enough for records that are a little lighter than this one. Much lighter ones end the segment early.
            objects = subpartition.newObjects(capacity / charge * 5 / 4);
        }
        LittleEndian.putInt(segment, committed + Frame.HEADER_LENGTH, objectCount);
        position = committed + head;
        room = capacity - position;
        passing = true;
    }

    private void commitObjects() {
        if (passing) {
            int payload = committed + Frame.HEADER_LENGTH;
            int end = capacity - room;
            LittleEndian.putInt(segment, committed, Frame.header(Frame.OBJECTS, end - payload));
            LittleEndian.putInt(segment, payload + Integer.BYTES, objectCount - LittleEndian.getInt(segment, payload));
            committed = end;
            room = 0;
            passing = false;
        }
    }

    @Override
    @OutOfLine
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
            if (committed == capacity) {
                nextSegment(1);
            }
            int part = Math.min(length - copied, capacity - committed);
            System.arraycopy(frame, copied, segment, committed, part);
            copied += part;
            committed += part;
        }
        returnToSegment();
    }

    private void nextSegment(int least) throws IOException {
        seal();
        segment = subpartition.open();
        capacity = subpartition.capacity(least);
    }

    private void returnToSegment() {
        array = segment;
        position = committed;
        limit = capacity;
        spilling = false;
    }

    boolean holdsSegment() {
        return subpartition.isOpen();
    }

    /** Hands over all committed frames. */
    void publish() throws IOException {
        commitObjects();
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
        capacity = 0;
        objects = NO_OBJECTS;
        objectCount = 0;
        passing = false;
        room = 0;
        committed = 0;
        returnToSegment();
    }
}
