package dev.headrace.datastream.runtime.operators.timer;

import dev.headrace.datastream.spi.operator.Timers;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** Stores the only scope of a process function's timers, as a zero. */
final class WholeKeyLayout implements StateLayout<Object> {
    @Override
    public String id() {
        return "whole-key-1";
    }

    @Override
    public StateCodec<Object> codec(List<StateCodec<Object>> parts) {

        return new StateCodec<>() {
            @Override
            public void write(Object value, DataOutputView target) throws IOException {
                target.write(0);
            }

            @Override
            public Object read(DataInputView source) throws IOException {
                source.skipBytesToRead(1);
                return Timers.WHOLE_KEY;
            }
        };
    }
}
