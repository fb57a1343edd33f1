package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.support.Nulls;
import dev.headrace.datastream.spi.support.Scattered;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One key's part of one window. */
final class Pane<W, ACC> implements Scattered {
    /** Its parts are the window, the accumulator and the row of the window's state. */
    static final StateLayout<Pane<Object, Object>> LAYOUT = Layouts.of("pane-1", Pane::write, Pane::read);
    /** Version 1 of the state format kept all of a key's panes as one value. */
    static final StateLayout<List<Pane<Object, Object>>> FORMER_LAYOUT = Layouts.former("panes-1", (parts, source) -> {
        List<Pane<Object, Object>> panes = new ArrayList<>();
        for (int left = Layouts.readCount(source); left > 0; left--) {
            panes.add(read(parts, source));
        }
        return panes;
    });

    final W window;

    @Nullable
    ACC contents;

    /** The row of the trigger's and the function's state; see {@code WindowStates}. */
    @Nullable
    Object state;

    /** Whether a timer is going to remove the pane. */
    boolean expires;

    Pane(W window) {
        this.window = window;
    }

    @Override
    public int depth() {
        return 1;
    }

    @Override
    public int touch(int distance) {
        return Scattered.touch(contents) + Scattered.touch(state);
    }

    private static void write(Pane<Object, Object> pane, List<StateCodec<Object>> parts, DataOutputView target)
            throws IOException {
        parts.get(0).write(pane.window, target);
        target.writeBoolean(pane.expires);
        Layouts.writeOptional(pane.contents, parts.get(1), target);
        parts.get(2).write(Nulls.asRecord(pane.state), target);
    }

    private static Pane<Object, Object> read(List<StateCodec<Object>> parts, DataInputView source) throws IOException {
        Pane<Object, Object> pane = new Pane<>(parts.get(0).read(source));
        pane.expires = source.readBoolean();
        pane.contents = Layouts.readOptional(parts.get(1), source);
        pane.state = parts.get(2).read(source);
        return pane;
    }
}
