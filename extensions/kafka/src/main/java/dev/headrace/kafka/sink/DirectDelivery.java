package dev.headrace.kafka.sink;

import dev.headrace.datastream.connector.ProcessingTimeService;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;

/** Sends each message at once. One that the broker refuses is a dead letter, and any other failure fails the job. */
final class DirectDelivery implements Delivery {
    private static final long LOOK_MILLIS = 200;

    private final WriterInitContext context;
    private final boolean checkpointsWait;
    private final PacedConnection connection;
    private final Topics topics;
    // Filled by the producer's thread.
    private final Queue<Failed> failed = new ConcurrentLinkedQueue<>();
    private long batchSize;
    private boolean looking;

    private record Failed(ProducerRecord<byte[], byte[]> message, Exception thrown) {}

    DirectDelivery(Clients clients, WriterInitContext context, boolean checkpointsWait) throws IOException {
        this.context = context;
        this.checkpointsWait = checkpointsWait;
        // Time for two full rounds, should a quota be set while they are on their way.
        long patience = Math.max(300_000, WatchedProducer.deliveryMillis(clients));
        connection =
                new PacedConnection(clients.withDefault("delivery.timeout.ms", (int) patience), context, Duration.ZERO);
        topics = new Topics(connection, context);
        batchSize = connection.batchSize();
        var unused = connection.producer();
    }

    @Override
    public Topics topics() {
        return topics;
    }

    @Override
    public void send(ProducerRecord<byte[], byte[]> message) throws IOException, InterruptedException {
        if (!looking || !failed.isEmpty() || topics.largestBatch() < batchSize) {
            prepare();
        }
        try {
            connection.send(topics.fit(message), (metadata, thrown) -> {
                if (thrown != null) {
                    failed.add(new Failed(message, thrown));
                }
            });
        } catch (WatchedProducer.EndlessSplitting e) {
            startOver();
        } catch (KafkaException e) {
            throw failure(message, e);
        }
    }

    private void prepare() throws IOException, InterruptedException {
        check();
        if (topics.largestBatch() < batchSize) {
            settle();
            batchSize = Math.min(connection.batchSize(), topics.largestBatch());
            connection.reopenWith(connection.clients().with("batch.size", (int) batchSize));
        }
        if (!looking) {
            lookSoon();
        }
    }

    /** The stream may go quiet now, and the producer must not be left splitting a batch. */
    private void lookSoon() {
        looking = true;
        ProcessingTimeService time = context.getProcessingTimeService();
        var unused = time.registerTimer(time.getCurrentProcessingTime() + LOOK_MILLIS, now -> {
            check();
            looking = false;
            if (connection.hasUnanswered() || !failed.isEmpty()) {
                lookSoon();
            }
        });
    }

    @Override
    public void check() throws IOException, InterruptedException {
        try {
            connection.check();
        } catch (WatchedProducer.EndlessSplitting e) {
            startOver();
        }
        if (!failed.isEmpty()) {
            settle();
        }
    }

    /** Waits until each message is written or rejected. */
    private void settle() throws IOException, InterruptedException {
        requireOnlyRefusals();
        try {
            connection.flush();
        } catch (WatchedProducer.EndlessSplitting e) {
            startOver();
        } catch (KafkaException e) {
            throw connection.clients().failure("write to Kafka", "Write", e);
        }
        requireOnlyRefusals();
        sendFailedAgain();
    }

    private void requireOnlyRefusals() throws IOException {
        for (Failed each : failed) {
            if (!RefusedMessages.isRefusal(each.thrown())) {
                throw failure(each.message(), each.thrown());
            }
        }
    }

    /** Closing the producer fails all messages that it still has. */
    private void startOver() throws IOException, InterruptedException {
        connection.reopenWith(connection.clients());
        if (!sendFailedAgain() && connection.shrinkBatches()) {
            connection.reopenWith(connection.clients());
        }
    }

    /** Each alone. Answers whether any was refused. */
    private boolean sendFailedAgain() throws IOException, InterruptedException {
        boolean anyRefused = false;
        if (!failed.isEmpty()) {
            topics.forget();
        }
        for (Failed next = failed.poll(); next != null; next = failed.poll()) {
            anyRefused |= !sendAgain(next.message());
        }
        return anyRefused;
    }

    private boolean sendAgain(ProducerRecord<byte[], byte[]> message) throws IOException, InterruptedException {
        ProducerRecord<byte[], byte[]> fitted = topics.fit(message);
        Exception refusal;
        try {
            refusal = RefusedMessages.sendAlone(fitted, connection);
        } catch (KafkaException e) {
            throw failure(message, e);
        }
        if (refusal != null && RefusedMessages.isOfTimestamp(refusal, fitted)) {
            topics.stopSendingTimestamps(message.topic());
            return sendAgain(message);
        }
        if (refusal != null) {
            context.reject(RefusedMessages.letterOf(message, refusal.toString()), refusal);
        }
        return refusal == null;
    }

    private IOException failure(ProducerRecord<byte[], byte[]> message, Exception thrown) {
        return connection.clients().failure("write to the topic " + message.topic(), "Write", thrown);
    }

    @Override
    public void flush(boolean endOfInput) throws IOException, InterruptedException {
        if (checkpointsWait || endOfInput) {
            settle();
        }
        check();
    }

    @Override
    public void close() {
        try (topics) {
            connection.close();
        }
    }
}
