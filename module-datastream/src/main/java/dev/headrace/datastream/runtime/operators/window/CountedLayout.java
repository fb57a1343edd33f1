package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** Stores a {@link Counted}. Its part is the accumulator. */
final class CountedLayout implements StateLayout<Counted<Object>> {
    @Override
    public String id() {
        return "counted-1";
    }

    @Override
    public StateCodec<Counted<Object>> codec(List<StateCodec<Object>> parts) {
        StateCodec<Object> accumulators = parts.get(0);
        return new StateCodec<>() {
            @Override
            public void write(Counted<Object> value, DataOutputView target) throws IOException {
                target.writeLong(value.count);
                Layouts.writeOptional(value.accumulator, accumulators, target);
            }

            @Override
            public Counted<Object> read(DataInputView source) throws IOException {
                Counted<Object> counted = new Counted<>();
                counted.count = source.readLong();
                counted.accumulator = Layouts.readOptional(accumulators, source);
                return counted;
            }
        };
    }
}
