package dev.headrace.kafka.sink;

import java.io.IOException;
import java.util.List;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** How one subtask's messages get to the broker. */
interface Delivery extends AutoCloseable {
    /** For questions about topics. */
    Producer<byte[], byte[]> producer() throws IOException;

    void send(ProducerRecord<byte[], byte[]> message) throws IOException, InterruptedException;

    /** Throws if a message has failed in the background. */
    default void check() throws IOException {}

    default void flush(boolean endOfInput) throws IOException {}

    /** The messages that were held since the last call. */
    default List<HeldBatch> takeHeld() throws IOException {
        return List.of();
    }

    @Override
    void close();
}
