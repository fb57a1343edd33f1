package dev.headrace.kafka.sink;

import dev.headrace.kafka.client.Envelopes;
import java.time.Duration;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * What a topic's settings ask of a message.
 *
 * @param pastMillis how old a timestamp may be. It is half of what the topic accepts and keeps, so that clocks may differ,
 *     and so that readers have at least half of the retention time.
 * @param futureMillis likewise, half of how far ahead it may be
 */
record TopicRules(long largestBatch, boolean needsKey, long pastMillis, long futureMillis) {
    /** For a topic whose settings the account may not read. */
    static final TopicRules UNKNOWN = new TopicRules(
            Long.MAX_VALUE,
            false,
            Duration.ofMinutes(30).toMillis(),
            Duration.ofMinutes(30).toMillis());

    // What a batch of one message has at least beside key, value and headers.
    private static final int FRAME_BYTES = 68;
    // Later than this is the end of time, at which count windows and batch aggregates emit.
    private static final long HORIZON_MILLIS = Duration.ofDays(365_000).toMillis();

    static TopicRules of(Config config) {
        String policy = text(config, "cleanup.policy", "delete");
        long largestBatch = number(config, "max.message.bytes");
        if (text(config, "message.timestamp.type", "CreateTime").equals("LogAppendTime")) {
            return new TopicRules(largestBatch, policy.contains("compact"), Long.MAX_VALUE, Long.MAX_VALUE);
        }
        long eitherWay = number(config, "message.timestamp.difference.max.ms");
        long kept = policy.contains("delete") ? number(config, "retention.ms") : Long.MAX_VALUE;
        long past = Math.min(kept, Math.min(eitherWay, number(config, "message.timestamp.before.max.ms")));
        long future = Math.min(HORIZON_MILLIS, Math.min(eitherWay, number(config, "message.timestamp.after.max.ms")));
        return new TopicRules(largestBatch, policy.contains("compact"), past / 2, future / 2);
    }

    private static String text(Config config, String key, String otherwise) {
        ConfigEntry entry = config.get(key);
        return entry == null || entry.value() == null ? otherwise : entry.value();
    }

    /** A limit that the broker lacks, or that is negative, is none. */
    private static long number(Config config, String key) {
        long limit = Long.parseLong(text(config, key, "-1"));
        return limit < 0 ? Long.MAX_VALUE : limit;
    }

    /** For a topic that has refused a timestamp which these rules had let pass. */
    TopicRules withoutTimestamps() {
        return new TopicRules(largestBatch, needsKey, Long.MIN_VALUE, Long.MIN_VALUE);
    }

    boolean allows(long timestamp, long now) {
        return now - timestamp <= pastMillis && timestamp - now <= futureMillis;
    }

    /** The message with the time of sending as its timestamp, and the one that it had in a header. */
    static ProducerRecord<byte[], byte[]> stampedNow(ProducerRecord<byte[], byte[]> message, long now) {
        Headers headers = new RecordHeaders(message.headers().toArray());
        if (message.timestamp() - now < HORIZON_MILLIS / 2) {
            Envelopes.addEventTime(headers, message.timestamp());
        }
        return new ProducerRecord<>(
                message.topic(), message.partition(), null, message.key(), message.value(), headers);
    }

    /** The fewest bytes that the message takes in a request of its own, unless it is compressed. */
    static long sizeOf(ProducerRecord<byte[], byte[]> message) {
        long size = FRAME_BYTES + lengthOf(message.key()) + lengthOf(message.value());
        for (Header header : message.headers().toArray()) {
            size += 2 + header.key().length() + lengthOf(header.value());
        }
        return size;
    }

    private static long lengthOf(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
