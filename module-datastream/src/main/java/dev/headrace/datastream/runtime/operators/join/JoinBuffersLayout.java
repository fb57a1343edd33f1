package dev.headrace.datastream.runtime.operators.join;

import dev.headrace.datastream.runtime.state.StateCodec;
import dev.headrace.datastream.runtime.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** Stores {@link JoinBuffers}. Its parts are the left and the right record. */
final class JoinBuffersLayout implements StateLayout<JoinBuffers<Object, Object>> {
    @Override
    public String id() {
        return "join-buffers-1";
    }

    @Override
    public StateCodec<JoinBuffers<Object, Object>> codec(List<StateCodec<Object>> parts) {
        StateCodec<Object> left = parts.get(0);
        StateCodec<Object> right = parts.get(1);
        return new StateCodec<>() {
            @Override
            public void write(JoinBuffers<Object, Object> value, DataOutputView target) throws IOException {
                target.writeLong(value.wakeTime);
                value.left.write(left, target);
                value.right.write(right, target);
            }

            @Override
            public JoinBuffers<Object, Object> read(DataInputView source) throws IOException {
                JoinBuffers<Object, Object> buffers = new JoinBuffers<>();
                buffers.wakeTime = source.readLong();
                buffers.left.read(left, source);
                buffers.right.read(right, source);
                return buffers;
            }
        };
    }
}
