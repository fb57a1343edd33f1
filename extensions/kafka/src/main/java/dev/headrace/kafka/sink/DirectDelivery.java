package dev.headrace.kafka.sink;

import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Sends each message at once. The producer's buffer bounds the memory, and a message that fails fails the job. */
final class DirectDelivery implements Delivery {
    private final Clients clients;
    private final boolean checkpointsWait;
    private final Producer<byte[], byte[]> producer;
    private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();

    DirectDelivery(Clients clients, boolean checkpointsWait) throws IOException {
        this.clients = clients;
        this.checkpointsWait = checkpointsWait;
        producer = clients.producer();
    }

    @Override
    public Producer<byte[], byte[]> producer() {
        return producer;
    }

    @Override
    public void send(ProducerRecord<byte[], byte[]> message) throws IOException {
        check();
        try {
            var unused = producer.send(message, this::onAnswer);
        } catch (KafkaException e) {
            throw clients.failure("write to the topic " + message.topic(), e);
        }
    }

    // On the producer's thread, as a rule.
    private void onAnswer(RecordMetadata metadata, @Nullable Exception thrown) {
        if (thrown != null && failure.get() == null) {
            failure.compareAndSet(null, clients.failure("write to the topic " + metadata.topic(), thrown));
        }
    }

    @Override
    public void check() throws IOException {
        IOException failed = failure.get();
        if (failed != null) {
            throw failed;
        }
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
        if (checkpointsWait || endOfInput) {
            producer.flush();
        }
        check();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
