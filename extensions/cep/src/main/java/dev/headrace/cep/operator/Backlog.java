package dev.headrace.cep.operator;

import dev.headrace.cep.nfa.Progress;
import dev.headrace.datastream.runtime.state.Layouts;
import dev.headrace.datastream.runtime.state.StateCodec;
import dev.headrace.datastream.runtime.state.StateLayout;
import dev.headrace.datastream.runtime.state.TimeOrdered;
import dev.headrace.datastream.runtime.state.WakeUps;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** One key's events that wait for their time. */
final class Backlog<T> extends TimeOrdered<T> implements WakeUps.Sleeper {
    static final StateLayout<Backlog<Object>> LAYOUT = new StateLayout<>() {
        @Override
        public String id() {
            return "cep-backlog-1";
        }

        @Override
        public StateCodec<Backlog<Object>> codec(List<StateCodec<Object>> parts) {
            return new Codec(parts.get(0));
        }
    };

    Backlog() {
        super(false);
    }

    @Override
    public long wakeTime() {
        return Math.min(time(0), Progress.END_OF_TIME);
    }

    /** The count, then each event's time and value. */
    private record Codec(StateCodec<Object> events) implements StateCodec<Backlog<Object>> {
        @Override
        public void write(Backlog<Object> backlog, DataOutputView target) throws IOException {
            target.writeVarInt(backlog.size());
            for (int i = 0; i < backlog.size(); i++) {
                target.writeLong(backlog.time(i));
                events.write(backlog.value(i), target);
            }
        }

        @Override
        public Backlog<Object> read(DataInputView source) throws IOException {
            Backlog<Object> backlog = new Backlog<>();
            for (int left = Layouts.readCount(source); left > 0; left--) {
                backlog.insert(backlog.size(), source.readLong(), events.read(source));
            }
            return backlog;
        }
    }
}
