package dev.headrace.kafka.sink;

import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Messages that an exactly-once {@link KafkaSink} has put into a checkpoint, in their stored form. */
public final class HeldBatch {
    static final SimpleVersionedSerializer<HeldBatch> SERIALIZER = new Format();

    /** The transactional id, and the name of the group that holds the marker. */
    final String writerId;
    /** A topic under which the marker is kept, as it is under those of the messages. */
    final String markerTopic;
    /** Counts a writer's batches from 1. */
    final long number;

    private final byte[] messages;

    HeldBatch(String writerId, String markerTopic, long number, byte[] messages) {
        this.writerId = writerId;
        this.markerTopic = markerTopic;
        this.number = number;
        this.messages = messages;
    }

    int size() {
        return messages.length;
    }

    /** @param previousTopic that of the message before it in the same batch */
    static void write(ProducerRecord<byte[], byte[]> message, @Nullable String previousTopic, DataOutputView out)
            throws IOException {
        out.writeString(message.topic().equals(previousTopic) ? null : message.topic());
        out.writeVarInt(message.partition() == null ? 0 : message.partition() + 1);
        out.writeLong(message.timestamp() == null ? -1 : message.timestamp());
        writeBytes(message.key(), out);
        writeBytes(message.value(), out);
        Header[] headers = message.headers().toArray();
        out.writeVarInt(headers.length);
        for (Header header : headers) {
            out.writeString(header.key());
            writeBytes(header.value(), out);
        }
    }

    List<ProducerRecord<byte[], byte[]>> messages() throws MalformedDataException {
        List<ProducerRecord<byte[], byte[]>> all = new ArrayList<>();
        DataInputView in = new DataInputDeserializer(messages);
        String topic = null;
        while (in.available() > 0) {
            String named = in.readString();
            topic = named == null ? topic : named;
            int partition = in.readVarInt() - 1;
            long timestamp = in.readLong();
            ProducerRecord<byte[], byte[]> message = new ProducerRecord<>(
                    topic,
                    partition < 0 ? null : partition,
                    timestamp < 0 ? null : timestamp,
                    readBytes(in),
                    readBytes(in));
            for (int left = in.readVarInt(); left > 0; left--) {
                message.headers().add(in.readString(), readBytes(in));
            }
            all.add(message);
        }
        return all;
    }

    /** Those under which its marker is kept. */
    Set<String> topics() throws MalformedDataException {
        Set<String> topics = new HashSet<>(Set.of(markerTopic));
        messages().forEach(message -> topics.add(message.topic()));
        return topics;
    }

    private static void writeBytes(byte @Nullable [] bytes, DataOutputView out) throws IOException {
        out.writeVarInt(bytes == null ? 0 : bytes.length + 1);
        if (bytes != null) {
            out.write(bytes);
        }
    }

    private static byte @Nullable [] readBytes(DataInputView in) throws MalformedDataException {
        int length = in.readVarInt() - 1;
        return length == -1 ? null : take(in, length);
    }

    private static byte[] take(DataInputView in, int length) throws MalformedDataException {
        int start = in.take(length);
        return Arrays.copyOfRange(in.array(), start, start + length);
    }

    @Override
    public String toString() {
        return "batch " + number + " of " + writerId;
    }

    private static final class Format implements SimpleVersionedSerializer<HeldBatch> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(HeldBatch batch) throws IOException {
            DataOutputSerializer out = new DataOutputSerializer(batch.size() + 512);
            out.writeString(batch.writerId);
            out.writeString(batch.markerTopic);
            out.writeLong(batch.number);
            out.write(batch.messages);
            return out.getCopyOfBuffer();
        }

        @Override
        public HeldBatch deserialize(int version, byte[] serialized) throws IOException {
            if (version != getVersion()) {
                throw new MalformedDataException("The Kafka sink's records have format " + version
                        + ", but this release reads " + getVersion() + "; upgrade Headrace.");
            }
            DataInputView in = new DataInputDeserializer(serialized);
            return new HeldBatch(
                    String.valueOf(in.readString()),
                    String.valueOf(in.readString()),
                    in.readLong(),
                    take(in, in.available()));
        }
    }
}
