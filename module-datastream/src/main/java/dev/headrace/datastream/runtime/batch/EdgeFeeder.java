package dev.headrace.datastream.runtime.batch;

import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.memory.DataInputView;
import dev.headrace.network.SpanningRecordDeserializer;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/** Feeds the records of one edge. A template. */
class EdgeFeeder<T> implements Feeder {
    private final TypeSerializer<T> serializer;
    private final Output<T> operator;

    EdgeFeeder(TypeSerializer<T> serializer, Output<T> operator) {
        this.serializer = serializer;
        this.operator = operator;
    }

    @Override
    public void feed(DataInputView record, long timestamp) throws IOException {
        T value = serializer.deserialize(record);
        SpanningRecordDeserializer.requireConsumed(record, serializer);
        operator.collect(value, timestamp);
    }
}
