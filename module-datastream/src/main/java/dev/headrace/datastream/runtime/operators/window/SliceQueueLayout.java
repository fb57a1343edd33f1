package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.runtime.state.StateCodec;
import dev.headrace.datastream.runtime.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** Stores a {@link SliceQueue}. Its part is the accumulator. */
final class SliceQueueLayout implements StateLayout<SliceQueue<Object>> {
    @Override
    public String id() {
        return "slice-queue-1";
    }

    @Override
    public StateCodec<SliceQueue<Object>> codec(List<StateCodec<Object>> parts) {
        StateCodec<Object> accumulators = parts.get(0);
        return new StateCodec<>() {
            @Override
            public void write(SliceQueue<Object> value, DataOutputView target) throws IOException {
                value.writeQueue(accumulators, target);
            }

            @Override
            public SliceQueue<Object> read(DataInputView source) throws IOException {
                return SliceQueue.readQueue(accumulators, source);
            }
        };
    }
}
