package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.windowing.TimestampedValue;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** Stores a {@link TimestampedValue}. Its part is the record. */
final class TimestampedLayout implements StateLayout<TimestampedValue<Object>> {
    @Override
    public String id() {
        return "timestamped-1";
    }

    @Override
    public StateCodec<TimestampedValue<Object>> codec(List<StateCodec<Object>> parts) {
        StateCodec<Object> records = parts.get(0);
        return new StateCodec<>() {
            @Override
            public void write(TimestampedValue<Object> value, DataOutputView target) throws IOException {
                records.write(value.getValue(), target);
                target.writeLong(value.hasTimestamp() ? value.getTimestamp() : TimestampAssigner.NO_TIMESTAMP);
            }

            @Override
            public TimestampedValue<Object> read(DataInputView source) throws IOException {
                return new TimestampedValue<>(records.read(source), source.readLong());
            }
        };
    }
}
