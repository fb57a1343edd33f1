package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** Stores a {@link Total}. Its part is the record. */
final class TotalLayout implements StateLayout<Total<Object>> {
    @Override
    public String id() {
        return "total-1";
    }

    @Override
    public StateCodec<Total<Object>> codec(List<StateCodec<Object>> parts) {
        StateCodec<Object> records = parts.get(0);
        return new StateCodec<>() {
            @Override
            public void write(Total<Object> value, DataOutputView target) throws IOException {
                records.write(value.first, target);
                target.writeLong(value.arrival);
                target.writeLong(value.whole);
                target.writeDouble(value.real);
            }

            @Override
            public Total<Object> read(DataInputView source) throws IOException {
                Total<Object> total = new Total<>(records.read(source), source.readLong());
                total.whole = source.readLong();
                total.real = source.readDouble();
                return total;
            }
        };
    }
}
