package dev.headrace.network;

import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/**
 * Writes records and events to the channels of a {@link ResultPartition}. Each consumer gets what was written to it,
 * alone or by broadcast, in the order of writing.
 *
 * <p><b>Thread:</b> the producer's only.
 *
 * <p><b>Ownership:</b> a record is serialized before the call returns, and is not kept.
 *
 * <p><b>Back pressure:</b> a write to a pipelined partition waits while its buffers are all in use, until one comes back
 * or the thread is interrupted. Records in a partly filled buffer reach the consumer at the next {@link #flush}.
 */
public final class RecordWriter implements AutoCloseable {
    private final ResultPartition partition;
    private final SpanningRecordSerializer[] channels;
    // Either the shared segment or the channels' own have unpublished frames, never both. That keeps the order.
    private boolean broadcasting;

    public RecordWriter(ResultPartition partition) {
        this.partition = partition;
        channels = partition.channels;
    }

    public int channelCount() {
        return channels.length;
    }

    /** The framing for one frame to a channel, for a caller that wants a call site of its own to its serializer. */
    public SpanningRecordSerializer channel(int index) throws IOException {
        if (broadcasting) {
            partition.broadcast.publish();
            broadcasting = false;
        }
        return channels[index];
    }

    /** The framing for one frame to every channel. It is serialized once, and the consumers share its bytes. */
    public SpanningRecordSerializer allChannels() throws IOException {
        if (!broadcasting) {
            partition.publishAll();
            broadcasting = true;
        }
        return partition.broadcast;
    }

    /** Writes a {@link Frame#RECORD}. If the serializer throws, nothing is written. */
    public <T> void emit(T record, TypeSerializer<T> serializer, int channel) throws IOException {
        writeRecord(record, serializer, channel(channel));
    }

    /** Writes a {@link Frame#RECORD} to every channel. If the serializer throws, nothing is written. */
    public <T> void broadcast(T record, TypeSerializer<T> serializer) throws IOException {
        writeRecord(record, serializer, allChannels());
    }

    private static <T> void writeRecord(T record, TypeSerializer<T> serializer, SpanningRecordSerializer frame)
            throws IOException {
        frame.begin();
        serializer.serialize(record, frame);
        frame.commit(Frame.RECORD);
    }

    /** Writes a {@link Frame#EVENT} of one byte and one long to every channel. */
    public void broadcastEvent(byte tag, long value) throws IOException {
        if (broadcasting) {
            writeEvent(tag, value, partition.broadcast);
            return;
        }
        // A copy for each is cheaper than cutting every channel's buffer short.
        for (SpanningRecordSerializer frame : channels) {
            writeEvent(tag, value, frame);
        }
    }

    private static void writeEvent(byte tag, long value, SpanningRecordSerializer frame) throws IOException {
        frame.begin();
        frame.writeByte(tag);
        frame.writeLong(value);
        frame.commit(Frame.EVENT);
    }

    /** Hands everything written so far to the consumers of a pipelined partition. It never waits. */
    public void flush() throws IOException {
        partition.flush();
    }

    /** Hands over everything written, and tells each consumer that nothing follows. */
    public void finish() throws IOException {
        partition.sealAll();
        partition.end();
    }

    /** Releases all that has not been handed over. Without {@link #finish}, consumers do not see an end. */
    @Override
    public void close() {
        for (SpanningRecordSerializer channel : channels) {
            channel.release();
        }
        partition.broadcast.release();
        partition.close();
    }
}
