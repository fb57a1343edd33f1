package dev.headrace.kafka.sink;

import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Turns one subtask's records into messages, and checks that each has somewhere to go before it is sent or held. */
final class MessageWriter<T>
        implements CommittingSinkWriter<T, HeldBatch>, KafkaRecordSerializationSchema.KafkaSinkContext {
    private final KafkaRecordSerializationSchema<T> schema;
    private final Delivery delivery;
    private final Clients clients;
    private final TaskInfo task;
    private final Map<String, int[]> partitionsByTopic = new HashMap<>();

    private MessageWriter(KafkaRecordSerializationSchema<T> schema, Delivery delivery, Clients clients, TaskInfo task) {
        this.schema = schema;
        this.delivery = delivery;
        this.clients = clients;
        this.task = task;
    }

    /** Takes over the delivery, and closes it if the schema cannot be opened. */
    static <T> MessageWriter<T> open(
            KafkaRecordSerializationSchema<T> schema, Delivery delivery, Clients clients, TaskInfo task)
            throws IOException {
        MessageWriter<T> writer = new MessageWriter<>(schema, delivery, clients, task);
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        try {
            schema.open(() -> loader, writer);
        } catch (Exception e) {
            delivery.close();
            throw new IOException("The record serializer failed to open: " + e, e);
        }
        return writer;
    }

    @Override
    public void write(T element, Context context) throws IOException, InterruptedException {
        ProducerRecord<byte[], byte[]> message = schema.serialize(element, this, context.timestamp());
        if (message == null) {
            return;
        }
        int partition = message.partition() == null ? 0 : message.partition();
        if (partition >= partitionsOf(message.topic()).length) {
            partitionsByTopic.remove(message.topic());
            int count = partitionsOf(message.topic()).length;
            if (partition >= count) {
                throw new IOException("A record is for partition %d of the topic %s, whose last partition is %d."
                        .formatted(partition, message.topic(), count - 1));
            }
        }
        delivery.send(message);
    }

    private int[] partitionsOf(String topic) throws IOException {
        int[] partitions = partitionsByTopic.get(topic);
        if (partitions == null) {
            try {
                partitions = IntStream.range(
                                0, delivery.producer().partitionsFor(topic).size())
                        .toArray();
            } catch (KafkaException e) {
                throw Clients.hasCause(e, UnknownTopicOrPartitionException.class::isInstance)
                        ? new IOException(
                                "The topic " + topic + " does not exist, and the broker did not create it.", e)
                        : clients.failure("find the topic " + topic, e);
            }
            partitionsByTopic.put(topic, partitions);
        }
        return partitions;
    }

    @Override
    public void onPause() throws IOException {
        delivery.check();
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
        delivery.flush(endOfInput);
        // The producer keeps its own metadata fresh, so this is how added partitions are noticed.
        partitionsByTopic.clear();
    }

    @Override
    public Collection<HeldBatch> prepareCommit() throws IOException {
        return delivery.takeHeld();
    }

    @Override
    public void close() {
        delivery.close();
    }

    @Override
    public int getParallelInstanceId() {
        return task.getIndexOfThisSubtask();
    }

    @Override
    public int getNumberOfParallelInstances() {
        return task.getNumberOfParallelSubtasks();
    }

    @Override
    public int[] getPartitionsForTopic(String topic) {
        try {
            return partitionsOf(topic);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
