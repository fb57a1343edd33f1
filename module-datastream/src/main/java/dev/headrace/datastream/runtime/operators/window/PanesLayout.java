package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.runtime.core.Nulls;
import dev.headrace.datastream.runtime.state.Layouts;
import dev.headrace.datastream.runtime.state.StateCodec;
import dev.headrace.datastream.runtime.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.Collection;
import java.util.List;

/** Stores {@link Panes}. Its parts are the window, the accumulator and the row of the window's state. */
final class PanesLayout implements StateLayout<Panes<Object, Object>> {
    @Override
    public String id() {
        return "panes-1";
    }

    @Override
    public StateCodec<Panes<Object, Object>> codec(List<StateCodec<Object>> parts) {
        StateCodec<Object> windows = parts.get(0);
        StateCodec<Object> accumulators = parts.get(1);
        StateCodec<Object> rows = parts.get(2);
        return new StateCodec<>() {
            @Override
            public void write(Panes<Object, Object> value, DataOutputView target) throws IOException {
                Collection<Pane<Object, Object>> all = value.all();
                target.writeVarInt(all.size());
                for (Pane<Object, Object> pane : all) {
                    windows.write(pane.window, target);
                    target.writeBoolean(pane.expires);
                    Layouts.writeOptional(pane.contents, accumulators, target);
                    rows.write(Nulls.asRecord(pane.state), target);
                }
            }

            @Override
            public Panes<Object, Object> read(DataInputView source) throws IOException {
                Panes<Object, Object> panes = new Panes<>();
                for (int left = Layouts.readCount(source); left > 0; left--) {
                    Pane<Object, Object> pane = panes.findOrAdd(windows.read(source));
                    pane.expires = source.readBoolean();
                    pane.contents = Layouts.readOptional(accumulators, source);
                    pane.state = rows.read(source);
                }
                return panes;
            }
        };
    }
}
