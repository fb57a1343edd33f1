package dev.headrace.kafka.sink;

import static dev.headrace.kafka.client.Causes.hasCause;

import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.kafka.client.Envelopes;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Messages that a broker refuses for what they are. It refuses whole batches, so only one that was sent alone is proven bad. */
final class RefusedMessages {
    private static final String OF_BATCH_MATE = "it was part of a batch";

    private RefusedMessages() {}

    /** Whether the message, or one that was sent with it, is refused. */
    static boolean isRefusal(Throwable thrown) {
        return hasCause(
                thrown,
                cause -> cause instanceof RecordTooLargeException
                        || cause instanceof RecordBatchTooLargeException
                        || cause instanceof InvalidRecordException
                        || cause instanceof InvalidTimestampException
                        || (cause.getClass() == KafkaException.class
                                && String.valueOf(cause.getMessage()).contains(OF_BATCH_MATE)));
    }

    /**
     * Sends the message while no other is on its way, and returns its refusal, if any. Any other failure is thrown as a
     * {@link KafkaException}.
     */
    static @Nullable Exception sendAlone(ProducerRecord<byte[], byte[]> fitted, PacedConnection connection)
            throws IOException, InterruptedException {
        CompletableFuture<@Nullable Exception> answer = new CompletableFuture<>();
        connection.send(fitted, (metadata, thrown) -> answer.complete(thrown));
        connection.flush();
        Exception thrown = answer.join();
        if (thrown != null && !isRefusal(thrown)) {
            throw new KafkaException(thrown);
        }
        return thrown;
    }

    /** Whether the message would pass with the time of sending. */
    static boolean isOfTimestamp(Exception refusal, ProducerRecord<byte[], byte[]> fitted) {
        return fitted.timestamp() != null && hasCause(refusal, InvalidTimestampException.class::isInstance);
    }

    static DeadLetter letterOf(ProducerRecord<byte[], byte[]> message, String cause) {
        return Envelopes.letter(
                "topic " + message.topic(),
                message.partition() == null ? "any partition" : "partition " + message.partition(),
                message.key(),
                message.value(),
                message.headers(),
                cause);
    }
}
