package dev.headrace.kafka.source;

import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.kafka.client.Causes;
import dev.headrace.kafka.client.Envelopes;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Turns one partition's messages into records, on the subtask's thread. A checkpoint may fall inside a message. */
final class PartitionReader<T> implements ResumableReader<T, PartitionSplit>, Collector<T> {
    private final Feed feed;
    private final PartitionSplit split;
    private final KafkaRecordDeserializationSchema<T> schema;
    private final TypeSerializer<T> serializer;
    private final long patienceMillis;

    private Feed.Batch batch;
    private int nextMessage;
    private long nextOffset;

    // What the latest message gave, and how many of those are out.
    private final List<T> records = new ArrayList<>();
    private int emitted;
    private long timestamp;
    // Set while the next message waits to be tried again.
    private @Nullable Outage outage;

    PartitionReader(
            Feed feed, KafkaRecordDeserializationSchema<T> schema, TypeSerializer<T> serializer, long patienceMillis) {
        this.patienceMillis = patienceMillis;
        this.feed = feed;
        this.schema = schema;
        this.serializer = serializer;
        split = feed.split;
        nextOffset = split.offset();
        batch = new Feed.Batch(List.of(), nextOffset, 0);
    }

    @Override
    public boolean advance() throws IOException {
        // One new batch at most, so that a schema which leaves everything out cannot keep the thread.
        return findRecord() || (outage == null && takeBatch() && findRecord());
    }

    private boolean findRecord() throws IOException {
        while (emitted >= records.size()) {
            if (nextMessage == batch.messages().size() || nextOffset >= split.stop()) {
                nextOffset = Math.min(batch.nextOffset(), Math.max(nextOffset, split.stop()));
                return false;
            }
            ConsumerRecord<byte[], byte[]> message = batch.messages().get(nextMessage++);
            if (message.offset() < split.stop() && !decode(message)) {
                nextMessage--;
                nextOffset = message.offset();
                return false;
            }
        }
        return true;
    }

    private boolean takeBatch() {
        Feed.Batch next = nextOffset < split.stop() ? feed.poll() : null;
        if (next == null) {
            return false;
        }
        batch = next;
        nextMessage = 0;
        return true;
    }

    /** Answers false if the message must be tried again. */
    private boolean decode(ConsumerRecord<byte[], byte[]> message) throws IOException {
        records.clear();
        emitted = message.offset() == split.offset() ? split.emitted() : 0;
        nextOffset = message.offset() + 1;
        long time = Envelopes.eventTime(message.headers(), message.timestamp());
        timestamp = time < 0 ? TimestampAssigner.NO_TIMESTAMP : time;
        try {
            schema.deserialize(message, this);
            outage = null;
            return true;
        } catch (IOException | RuntimeException e) {
            records.clear();
            failed(message, e);
            return false;
        }
    }

    private void failed(ConsumerRecord<byte[], byte[]> message, Exception cause) throws IOException {
        String origin = "topic " + message.topic() + ", partition " + message.partition();
        String position = "offset " + message.offset();
        if (Causes.isFaultOfRecord(cause)) {
            outage = null;
            throw new BadRecordException(
                    Envelopes.letter(
                            origin, position, message.key(), message.value(), message.headers(), cause.toString()),
                    cause);
        }
        if (!Causes.isOutage(cause)) {
            throw new IOException(
                    "The deserializer has failed at %s, %s: %s".formatted(origin, position, cause), cause);
        }
        if (outage == null) {
            outage = new Outage(patienceMillis);
        }
        outage.failed(origin + ", " + position, cause);
    }

    @Override
    public void collect(T record) {
        records.add(serializer.copy(record));
    }

    @Override
    public T current() {
        return records.get(emitted++);
    }

    @Override
    public long currentTimestamp() {
        return timestamp;
    }

    @Override
    public @Nullable CompletableFuture<?> whenAvailable() {
        if (outage != null) {
            return outage.pause();
        }
        return nextOffset >= split.stop() ? null : feed.whenAvailable();
    }

    @Override
    public PartitionSplit remainder() {
        if (emitted < records.size()) {
            return split.from(nextOffset - 1, emitted);
        }
        return split.from(nextOffset, nextOffset == split.offset() ? split.emitted() : 0);
    }

    /** Whether it has been closed at a position that still means something. */
    boolean hasEnded() {
        return feed.isClosed() && !feed.isDeleted();
    }

    @Override
    public void close() {
        feed.close();
        batch = new Feed.Batch(List.of(), nextOffset, 0);
    }
}
