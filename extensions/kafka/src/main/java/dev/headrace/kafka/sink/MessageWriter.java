package dev.headrace.kafka.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.InitContext;
import dev.headrace.kafka.client.Causes;
import dev.headrace.kafka.client.Plugins;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Turns one subtask's records into messages, and checks that each has somewhere to go before it is sent or held. */
final class MessageWriter<T>
        implements CommittingSinkWriter<T, HeldBatch>, KafkaRecordSerializationSchema.KafkaSinkContext {
    private final KafkaRecordSerializationSchema<T> schema;
    private final Delivery delivery;
    private final Topics topics;
    private final InitContext context;

    private MessageWriter(KafkaRecordSerializationSchema<T> schema, Delivery delivery, InitContext context) {
        this.schema = schema;
        this.delivery = delivery;
        this.context = context;
        topics = delivery.topics();
    }

    /** Takes over the schema and the delivery, and closes them if the schema cannot be opened. */
    static <T> MessageWriter<T> open(KafkaRecordSerializationSchema<T> schema, Delivery delivery, InitContext context)
            throws IOException {
        MessageWriter<T> writer = new MessageWriter<>(schema, delivery, context);
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        try {
            schema.open(() -> loader, writer);
        } catch (Exception e) {
            try (writer) {
                throw new IOException("The record serializer failed to open: " + e, e);
            }
        }
        return writer;
    }

    @Override
    public void sendCommittablesTo(CommittableOutput<HeldBatch> output) {
        delivery.sendBatchesTo(output);
    }

    @Override
    public void write(T element, Context about) throws IOException, InterruptedException {
        ProducerRecord<byte[], byte[]> message = serialize(element, about);
        if (message == null) {
            return;
        }
        String objection = topics.objectionTo(message);
        if (objection == null) {
            delivery.send(message);
        } else {
            context.reject(RefusedMessages.letterOf(message, objection), null);
        }
    }

    private @Nullable ProducerRecord<byte[], byte[]> serialize(T element, Context about) throws IOException {
        try {
            return schema.serialize(element, this, about.timestamp());
        } catch (RuntimeException e) {
            if (!context.hasDeadLetters() || !Causes.isFaultOfRecord(e)) {
                throw e;
            }
            byte[] text = String.valueOf(element).getBytes(UTF_8);
            context.reject(
                    new DeadLetter(context.getTaskInfo().getTaskName(), "the record serializer", text, e.toString()),
                    e);
            return null;
        }
    }

    @Override
    public void onPause() throws IOException, InterruptedException {
        delivery.check();
    }

    @Override
    public void flush(boolean endOfInput) throws IOException, InterruptedException {
        delivery.flush(endOfInput);
        topics.refresh();
    }

    @Override
    public Collection<HeldBatch> prepareCommit() throws IOException, InterruptedException {
        return delivery.takeHeld();
    }

    @Override
    public void close() throws IOException {
        try (delivery) {
            Plugins.close(schema);
        }
    }

    @Override
    public int getParallelInstanceId() {
        return context.getTaskInfo().getIndexOfThisSubtask();
    }

    @Override
    public int getNumberOfParallelInstances() {
        return context.getTaskInfo().getNumberOfParallelSubtasks();
    }

    @Override
    public int[] getPartitionsForTopic(String topic) {
        try {
            return topics.partitionsOf(topic);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
