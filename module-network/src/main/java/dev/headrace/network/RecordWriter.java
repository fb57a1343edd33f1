package dev.headrace.network;

import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/**
 * Writes records and events to the channels of a {@link ResultPartition}.
 *
 * <p><b>Thread:</b> the producer's only.
 *
 * <p><b>Ownership:</b> a record is serialized before the call returns, and is not kept.
 *
 * <p><b>Back pressure:</b> a write waits while the partition's buffers are all in use, until one comes back or the
 * thread is interrupted. Records in a partly filled buffer reach the consumer at the next {@link #flush}.
 */
public final class RecordWriter implements AutoCloseable {
    private final SpanningRecordSerializer[] channels;

    public RecordWriter(ResultPartition partition) {
        channels = partition.channels();
    }

    public int channelCount() {
        return channels.length;
    }

    /** The channel's framing, for a caller that wants a call site of its own to its serializer. */
    public SpanningRecordSerializer channel(int index) {
        return channels[index];
    }

    /** Writes a {@link Frame#RECORD}. If the serializer throws, nothing is written. */
    public <T> void emit(T record, TypeSerializer<T> serializer, int channel) throws IOException {
        SpanningRecordSerializer frame = channels[channel];
        frame.begin();
        serializer.serialize(record, frame);
        frame.commit(Frame.RECORD);
    }

    /** Writes a {@link Frame#EVENT} of one byte and one long to every channel, in order with its records. */
    public void broadcastEvent(byte tag, long value) throws IOException {
        for (SpanningRecordSerializer frame : channels) {
            frame.begin();
            frame.writeByte(tag);
            frame.writeLong(value);
            frame.commit(Frame.EVENT);
        }
    }

    /** Hands over everything written so far. It never waits. */
    public void flush() throws IOException {
        for (SpanningRecordSerializer channel : channels) {
            channel.flush();
        }
    }

    /** Hands over everything written, and tells each consumer that nothing follows. */
    public void finish() throws IOException {
        for (SpanningRecordSerializer channel : channels) {
            channel.finish();
        }
    }

    /** Releases the segments being filled. Without {@link #finish}, consumers do not see an end. */
    @Override
    public void close() {
        for (SpanningRecordSerializer channel : channels) {
            channel.release();
        }
    }
}
