package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** Stores an {@link Extreme}, the best record only if it is not the first. Its part is the record. */
final class ExtremeLayout implements StateLayout<Extreme<Object>> {
    @Override
    public String id() {
        return "extreme-1";
    }

    @Override
    public StateCodec<Extreme<Object>> codec(List<StateCodec<Object>> parts) {
        StateCodec<Object> records = parts.get(0);
        return new StateCodec<>() {
            @Override
            @SuppressWarnings("ReferenceEquality")
            public void write(Extreme<Object> value, DataOutputView target) throws IOException {
                records.write(value.first, target);
                target.writeLong(value.firstArrival);
                target.writeLong(value.bestArrival);
                boolean same = value.best == value.first;
                target.writeBoolean(same);
                if (!same) {
                    records.write(value.best, target);
                }
            }

            @Override
            public Extreme<Object> read(DataInputView source) throws IOException {
                Object first = records.read(source);
                long firstArrival = source.readLong();
                long bestArrival = source.readLong();
                Object best = source.readBoolean() ? first : records.read(source);
                return new Extreme<>(first, firstArrival, best, bestArrival);
            }
        };
    }
}
