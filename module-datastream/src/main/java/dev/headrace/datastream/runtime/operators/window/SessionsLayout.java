package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.runtime.state.StateCodec;
import dev.headrace.datastream.runtime.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** Stores {@link Sessions}. Its part is the accumulator. */
final class SessionsLayout implements StateLayout<Sessions<Object>> {
    @Override
    public String id() {
        return "sessions-1";
    }

    @Override
    public StateCodec<Sessions<Object>> codec(List<StateCodec<Object>> parts) {
        StateCodec<Object> accumulators = parts.get(0);
        return new StateCodec<>() {
            @Override
            public void write(Sessions<Object> value, DataOutputView target) throws IOException {
                value.write(accumulators, target);
            }

            @Override
            public Sessions<Object> read(DataInputView source) throws IOException {
                return Sessions.read(accumulators, source);
            }
        };
    }
}
