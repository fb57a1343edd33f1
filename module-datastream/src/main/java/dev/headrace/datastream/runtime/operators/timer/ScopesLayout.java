package dev.headrace.datastream.runtime.operators.timer;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** Stores the {@link Scopes} of one key's timers for one time. Its part is the scope. */
final class ScopesLayout implements StateLayout<Object> {
    @Override
    public String id() {
        return "timers-1";
    }

    @Override
    public StateCodec<Object> codec(List<StateCodec<Object>> parts) {
        StateCodec<Object> scopes = parts.get(0);
        return new StateCodec<>() {
            @Override
            public void write(Object value, DataOutputView target) throws IOException {
                if (value instanceof Scopes set) {
                    target.writeVarInt(set.several.size());
                    for (Object scope : set.several) {
                        scopes.write(scope, target);
                    }
                } else {
                    target.writeVarInt(1);
                    scopes.write(value, target);
                }
            }

            @Override
            public Object read(DataInputView source) throws IOException {
                int count = Layouts.readCount(source);
                Object all = scopes.read(source);
                for (int i = 1; i < count; i++) {
                    all = Scopes.with(all, scopes.read(source));
                }
                return all;
            }
        };
    }
}
