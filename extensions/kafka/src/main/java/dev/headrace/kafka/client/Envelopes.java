package dev.headrace.kafka.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.headrace.datastream.connector.DeadLetter;
import java.util.Arrays;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** What the source and the sink both do with the parts of a message around its value. */
public final class Envelopes {
    /** Holds the record's event time, as decimal milliseconds, in a message whose timestamp could not. */
    private static final String EVENT_TIME = "headrace.event-time";

    private Envelopes() {}

    public static void addEventTime(Headers headers, long time) {
        headers.add(EVENT_TIME, Long.toString(time).getBytes(US_ASCII));
    }

    /** The time in the header, or else the message's timestamp. */
    public static long eventTime(Headers headers, long timestamp) {
        Header header = headers.lastHeader(EVENT_TIME);
        try {
            return header == null || header.value() == null
                    ? timestamp
                    : Long.parseLong(new String(header.value(), US_ASCII));
        } catch (NumberFormatException notOurs) {
            return timestamp;
        }
    }

    public static DeadLetter letter(
            String origin,
            String position,
            byte @Nullable [] key,
            byte @Nullable [] value,
            Headers headers,
            String cause) {
        return new DeadLetter(origin, position, value == null ? new byte[0] : value, cause)
                .withEnvelope(
                        key,
                        Arrays.stream(headers.toArray())
                                .map(header -> new DeadLetter.Header(header.key(), header.value()))
                                .toList());
    }
}
