package dev.headrace.kafka.sink;

import dev.headrace.datastream.connector.CommittingSinkWriter.CommittableOutput;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/** How one subtask's messages get to the broker. */
interface Delivery extends AutoCloseable {
    Topics topics();

    default void sendBatchesTo(CommittableOutput<HeldBatch> output) {}

    void send(ProducerRecord<byte[], byte[]> message) throws IOException, InterruptedException;

    /** Deals with the messages that have failed in the background. */
    default void check() throws IOException, InterruptedException {}

    default void flush(boolean endOfInput) throws IOException, InterruptedException {}

    /** The messages that were held since the last call, and have not been handed over. */
    default List<HeldBatch> takeHeld() throws IOException, InterruptedException {
        return List.of();
    }

    @Override
    void close();
}
