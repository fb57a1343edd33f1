package dev.headrace.kafka.source;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.kafka.client.Plugins;
import dev.headrace.kafka.schema.DeserializationSchema;
import dev.headrace.types.TypeInformation;
import java.io.Closeable;
import java.io.IOException;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Reads a message's value with a schema. */
record ValueSchema<T>(DeserializationSchema<T> schema) implements KafkaRecordDeserializationSchema<T>, Closeable {
    @Override
    public void open(DeserializationSchema.InitializationContext context) throws Exception {
        schema.open(context);
    }

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<T> out) throws IOException {
        schema.deserialize(record.value(), out);
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return schema.getProducedType();
    }

    @Override
    public void close() throws IOException {
        Plugins.close(schema);
    }
}
