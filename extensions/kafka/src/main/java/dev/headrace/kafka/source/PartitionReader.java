package dev.headrace.kafka.source;

import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.functions.Collector;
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

    private Feed.Batch batch;
    private int nextMessage;
    private long nextOffset;

    // What the latest message gave, and how many of those are out.
    private final List<T> records = new ArrayList<>();
    private int emitted;
    private long timestamp;

    PartitionReader(Feed feed, KafkaRecordDeserializationSchema<T> schema, TypeSerializer<T> serializer) {
        this.feed = feed;
        this.schema = schema;
        this.serializer = serializer;
        split = feed.split;
        nextOffset = split.offset();
        batch = new Feed.Batch(List.of(), nextOffset, 0);
    }

    @Override
    public boolean advance() throws BadRecordException {
        // One new batch at most, so that a schema which leaves everything out cannot keep the thread.
        return findRecord() || (takeBatch() && findRecord());
    }

    private boolean findRecord() throws BadRecordException {
        while (emitted >= records.size()) {
            if (nextMessage == batch.messages().size() || nextOffset >= split.stop()) {
                nextOffset = Math.min(batch.nextOffset(), Math.max(nextOffset, split.stop()));
                return false;
            }
            ConsumerRecord<byte[], byte[]> message = batch.messages().get(nextMessage++);
            if (message.offset() < split.stop()) {
                decode(message);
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

    private void decode(ConsumerRecord<byte[], byte[]> message) throws BadRecordException {
        records.clear();
        emitted = message.offset() == split.offset() ? split.emitted() : 0;
        nextOffset = message.offset() + 1;
        timestamp = message.timestamp() < 0 ? TimestampAssigner.NO_TIMESTAMP : message.timestamp();
        try {
            schema.deserialize(message, this);
        } catch (IOException | RuntimeException e) {
            records.clear();
            throw badRecord(message, e);
        }
    }

    private static BadRecordException badRecord(ConsumerRecord<byte[], byte[]> message, Exception cause) {
        return new BadRecordException(
                new DeadLetter(
                        "topic " + message.topic() + ", partition " + message.partition(),
                        "offset " + message.offset(),
                        message.value() == null ? new byte[0] : message.value(),
                        cause.toString()),
                cause);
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
        return nextOffset >= split.stop() ? null : feed.whenAvailable();
    }

    @Override
    public PartitionSplit remainder() {
        if (emitted < records.size()) {
            return split.from(nextOffset - 1, emitted);
        }
        return split.from(nextOffset, nextOffset == split.offset() ? split.emitted() : 0);
    }

    boolean isClosed() {
        return feed.isClosed();
    }

    @Override
    public void close() {
        feed.close();
        batch = new Feed.Batch(List.of(), nextOffset, 0);
    }
}
