package dev.headrace.network;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the frames of one channel. A serializer reads through this view straight from the buffer, and cannot read past
 * its frame. Only a frame that straddles buffers is first gathered in an array of its own.
 *
 * <p><b>Thread:</b> the consumer's.
 */
public final class SpanningRecordDeserializer extends DataInputView {
    private static final byte[] NOTHING = new byte[0];
    private static final Object[] NO_OBJECTS = new Object[0];

    private final int channelIndex;
    private @Nullable Buffer buffer;
    private long bytesReceived;
    private int next;
    private int end;
    // The start of a frame whose rest has not arrived. Copying it frees the buffer that the rest may be waiting for.
    private byte[] gathered = NOTHING;
    private int gatheredLength;
    // Whether the view is on the buffer with no frame half gathered, which is all that the fast way needs to know.
    private boolean direct;
    private boolean ended;

    private @Nullable Object[] objects = NO_OBJECTS;
    private int nextObject;
    private int endOfObjects;

    // Keeps the JIT from dropping the reads that fill the cache.
    @SuppressWarnings({"UnusedVariable", "FieldCanBeLocal"})
    private int touched;

    SpanningRecordDeserializer(int channelIndex, DataInputView sibling) {
        super(sibling);
        this.channelIndex = channelIndex;
    }

    public int channelIndex() {
        return channelIndex;
    }

    /** Whether the producer has finished and everything it wrote has been read. */
    public boolean isEnded() {
        return ended;
    }

    /** Moves this view to the next payload and returns its {@link Frame} kind, or {@link Frame#NONE} when dry. */
    public int nextFrame() {
        int start = next + Frame.HEADER_LENGTH;
        if (direct && start <= end) {
            int header = LittleEndian.getInt(array, next);
            int length = Frame.length(header);
            if (length <= end - start) {
                position = start;
                limit = start + length;
                next = start + length;
                return Frame.kind(header);
            }
        }
        return nextFrameAtBoundary();
    }

    /** Reads the start of a {@link Frame#TIMESTAMPED_RECORD}. */
    public long readTimestamp() throws MalformedDataException {
        return LittleEndian.getLong(array, take(Long.BYTES));
    }

    /** Enters the current frame, one of {@link Frame#OBJECTS}. */
    public void beginObjects() throws MalformedDataException {
        @Nullable Object[] passed = buffer == null ? null : buffer.objects();
        if (passed == null) {
            throw new MalformedDataException("Channel " + channelIndex + " carried objects from outside this JVM.");
        }
        int head = take(Frame.OBJECTS_HEAD);
        objects = passed;
        nextObject = LittleEndian.getInt(array, head);
        endOfObjects = nextObject + LittleEndian.getInt(array, head + Integer.BYTES);
    }

    /** Whether the frame of objects has more, which must all be taken before {@link #nextFrame}. */
    public boolean hasObject() {
        return nextObject < endOfObjects;
    }

    /** The timestamp of the object that {@link #nextObject} is going to return. */
    public long objectTimestamp() {
        return LittleEndian.getLong(array, position);
    }

    public @Nullable Object nextObject() {
        position += Frame.PER_OBJECT;
        return objects[nextObject++];
    }

    /**
     * The same for an object that may grow, which the segment would otherwise keep alive far beyond its weight. Not for a
     * broadcast, whose consumers all read the one reference.
     */
    public @Nullable Object takeObject() {
        Object taken = nextObject();
        objects[nextObject - 1] = null;
        return taken;
    }

    /**
     * Fills the array with the hints of the objects to come, as far as the frame goes, and returns their number. It also
     * reads from the objects, which another core has just written, so as to wait for all those cache misses at once.
     */
    @OutOfLine
    public int peekHints(long[] hints) {
        int count = Math.min(hints.length, endOfObjects - nextObject);
        int read = 0;
        for (int i = 0; i < count; i++) {
            hints[i] = LittleEndian.getLong(array, position + i * Frame.PER_OBJECT + Long.BYTES);
            read += objects[nextObject + i] instanceof String ? 1 : 0;
        }
        touched += read;
        return count;
    }

    /** Reads the value in the current record frame. */
    public <T> T readRecord(TypeSerializer<T> serializer) throws IOException {
        T record = serializer.deserialize(this);
        requireConsumedBy(serializer);
        return record;
    }

    /** Throws if {@code serializer}, having read its value, left part of the frame. */
    public void requireConsumedBy(TypeSerializer<?> serializer) throws MalformedDataException {
        requireConsumed(this, serializer);
    }

    /** The same for any view that covers one record. */
    public static void requireConsumed(DataInputView record, TypeSerializer<?> serializer)
            throws MalformedDataException {
        if (record.available() != 0) {
            throw leftUnread(record, serializer);
        }
    }

    private static MalformedDataException leftUnread(DataInputView record, TypeSerializer<?> serializer) {
        return new MalformedDataException(
                "%d bytes of a record were left unread by %s, which must read exactly what it writes."
                        .formatted(record.available(), serializer));
    }

    @OutOfLine
    private int nextFrameAtBoundary() {
        if (buffer == null) {
            return Frame.NONE;
        }
        byte[] bytes = buffer.array();
        if (!direct && gatheredLength == 0) {
            array = bytes;
            direct = true;
            return nextFrame();
        }
        direct = false;
        if (gather(bytes, Frame.HEADER_LENGTH)) {
            int header = LittleEndian.getInt(gathered, 0);
            if (gather(bytes, Frame.HEADER_LENGTH + Frame.length(header))) {
                array = gathered;
                position = Frame.HEADER_LENGTH;
                limit = gatheredLength;
                gathered = NOTHING;
                gatheredLength = 0;
                return Frame.kind(header);
            }
        }
        releaseBuffer();
        return Frame.NONE;
    }

    /** Copies from the buffer until {@code wanted} bytes are gathered, and says whether they are. */
    private boolean gather(byte[] bytes, int wanted) {
        int part = Math.min(wanted - gatheredLength, end - next);
        if (part > 0) {
            if (gatheredLength + part > gathered.length) {
                // Grown with the bytes that arrive, not with what the header claims.
                gathered = Arrays.copyOf(gathered, (int) Math.min(wanted, 4L * (gatheredLength + part)));
            }
            System.arraycopy(bytes, next, gathered, gatheredLength, part);
            next += part;
            gatheredLength += part;
        }
        return gatheredLength >= wanted;
    }

    boolean hasBuffer() {
        return buffer != null;
    }

    /** The bytes of all the buffers that this channel has begun to read. */
    public long bytesReceived() {
        return bytesReceived;
    }

    void setBuffer(Buffer arrived) {
        bytesReceived += arrived.end() - arrived.start();
        buffer = arrived;
        next = arrived.start();
        end = arrived.end();
    }

    void releaseIfRead() {
        if (next == end) {
            releaseBuffer();
        }
    }

    void releaseBuffer() {
        if (buffer != null) {
            buffer.release();
            buffer = null;
        }
        array = NOTHING;
        position = 0;
        limit = 0;
        direct = false;
        objects = NO_OBJECTS;
        endOfObjects = 0;
    }

    void end() throws MalformedDataException {
        if (gatheredLength > 0) {
            throw new MalformedDataException("Channel " + channelIndex + " ended in the middle of a record.");
        }
        ended = true;
    }
}
