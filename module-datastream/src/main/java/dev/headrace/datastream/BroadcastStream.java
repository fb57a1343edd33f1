package dev.headrace.datastream;

import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.types.TypeInformation;
import java.util.List;

/** A stream that goes to every subtask of the operator that it is connected to, to maintain broadcast state there. */
public final class BroadcastStream<T> {
    final DataStream<T> records;
    private final List<MapStateDescriptor<?, ?>> descriptors;

    BroadcastStream(DataStream<T> records, List<MapStateDescriptor<?, ?>> descriptors) {
        this.records = records;
        this.descriptors = descriptors;
    }

    public TypeInformation<T> getType() {
        return records.getType();
    }

    public List<MapStateDescriptor<?, ?>> getBroadcastStateDescriptors() {
        return descriptors;
    }

    public StreamExecutionEnvironment getEnvironment() {
        return records.environment;
    }
}
