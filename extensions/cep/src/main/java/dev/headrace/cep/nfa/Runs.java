package dev.headrace.cep.nfa;

import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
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

    private static final int UNCOUNTED = 256;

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

    /** The accepted events that all of these hold on to, when they were last counted. One that is shared counts once. */
    int history;

    /** At least as many as there are now. */
    int historyAtMost;

    int sizeWhenCounted;

    public int size() {
        return size + (held == null ? 0 : held.size());
    }

    /** A measure of the heap that they take. A few partial matches may be very long. */
    public int weight() {
        return isEmpty() ? 0 : Math.max(size(), history);
    }

    /** Counts the history again if it may have doubled or halved, so that counting costs no more than making it. */
    void weigh() {
        if (historyAtMost > 2L * history + UNCOUNTED || 2L * size() < sizeWhenCounted) {
            history = flipAll(false);
            flipAll(true);
            historyAtMost = history;
            sizeWhenCounted = size();
        }
    }

    private int flipAll(boolean marked) {
        int count = 0;
        for (Run run = first; run != null; run = run.next) {
            count += run.flip(marked);
        }
        if (held != null) {
            for (Run match : held) {
                count += match.flip(marked);
            }
        }
        return count;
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
        history = 0;
    }
}
