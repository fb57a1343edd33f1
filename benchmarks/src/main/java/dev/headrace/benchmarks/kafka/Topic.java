package dev.headrace.benchmarks.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.kafka.broker.LocalBroker;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A broker with one topic. */
final class Topic implements AutoCloseable {
    static final String NAME = "events";
    static final int PARTITIONS = 4;

    private final LocalBroker broker = new LocalBroker();

    Topic() throws Exception {
        broker.createTopic(NAME, PARTITIONS);
    }

    String address() {
        return broker.address();
    }

    static String text(long number, int bytes) {
        String digits = Long.toString(number);
        return digits + "x".repeat(bytes - digits.length());
    }

    /** Writes with a bare producer, which has Kafka's defaults. */
    void fill(int messages, int bytes) {
        try (var producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", address()), new ByteArraySerializer(), new ByteArraySerializer())) {
            for (int number = 0; number < messages; number++) {
                var unused = producer.send(
                        new ProducerRecord<>(NAME, text(number, bytes).getBytes(UTF_8)));
            }
        }
    }

    @Override
    public void close() throws IOException {
        broker.close();
    }
}
