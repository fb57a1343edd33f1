package dev.headrace.cep.nfa;

import dev.headrace.datastream.runtime.state.StateCodec;
import dev.headrace.datastream.runtime.state.StateLayout;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** One key's partial matches of one pattern, in the order in which they started. */
public final class Runs extends Progress {
    public static final StateLayout<Runs> LAYOUT = new StateLayout<>() {
        @Override
        public String id() {
            return "cep-runs-1";
        }

        @Override
        public StateCodec<Runs> codec(List<StateCodec<Object>> parts) {
            return new RunsCodec(parts.get(0));
        }
    };

    @Nullable
    Run first;

    int size;
    /** The number of the latest event. */
    long events;
    /** No partial match expires before this. It is not stored, so that a restored job may have other time limits. */
    long deadline = Long.MAX_VALUE;

    /** Complete matches that wait for earlier partial ones, which might yet discard them. */
    @Nullable
    PriorityQueue<Run> held;

    public int size() {
        return size + (held == null ? 0 : held.size());
    }

    @Override
    public boolean isEmpty() {
        return first == null && held == null;
    }

    @Override
    public long due() {
        return held == null ? deadline : Math.min(deadline, END_OF_TIME);
    }

    public void clear() {
        first = null;
        held = null;
        size = 0;
        deadline = Long.MAX_VALUE;
    }
}
