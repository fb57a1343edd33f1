package dev.headrace.kafka.sink;

import dev.headrace.kafka.client.Plugins;
import dev.headrace.kafka.schema.SerializationSchema;
import java.io.Closeable;
import java.io.IOException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** What {@link KafkaRecordSerializationSchemaBuilder} builds. */
record AssembledSchema<T>(
        TopicSelector<? super T> topics,
        @Nullable KeyOrValue<? super T> key,
        KeyOrValue<? super T> value,
        @Nullable HeaderProvider<? super T> headers,
        @Nullable KafkaPartitioner<? super T> partitioner)
        implements KafkaRecordSerializationSchema<T>, Closeable {

    @Override
    public void open(SerializationSchema.InitializationContext context, KafkaSinkContext sink) throws Exception {
        if (key != null) {
            key.open(context);
        }
        value.open(context);
        if (partitioner != null) {
            partitioner.open(sink.getParallelInstanceId(), sink.getNumberOfParallelInstances());
        }
    }

    @Override
    public ProducerRecord<byte[], byte[]> serialize(T element, KafkaSinkContext sink, @Nullable Long timestamp) {
        String topic = topics.apply(element);
        // A copy, since a serializer may add to the headers and the producer makes them read-only.
        Headers all = headers == null
                ? new RecordHeaders()
                : new RecordHeaders(headers.getHeaders(element).toArray());
        byte[] keyBytes = key == null ? null : key.write(topic, all, element);
        byte[] valueBytes = value.write(topic, all, element);
        Integer partition = partitioner == null
                ? null
                : partitioner.partition(element, keyBytes, valueBytes, topic, sink.getPartitionsForTopic(topic));
        return new ProducerRecord<>(
                topic, partition, timestamp == null || timestamp < 0 ? null : timestamp, keyBytes, valueBytes, all);
    }

    @Override
    public void close() throws IOException {
        Plugins.close(topics, key == null ? null : key.plugin(), value.plugin(), headers, partitioner);
    }
}
