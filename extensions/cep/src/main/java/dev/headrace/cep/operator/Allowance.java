package dev.headrace.cep.operator;

import dev.headrace.cep.nfa.Matcher;
import dev.headrace.cep.nfa.Runs;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one subtask's partial matches within bounds. Many keys that explode side by side would fill the heap with each
 * under the limit, so the crowded ones also count together. Restored ones are not counted, since they fitted before.
 */
public final class Allowance {
    private static final int CROWDED = 64;
    // An accepted event takes a quarter of this, and there may be twice as many as were last counted.
    private static final int HEAP_BYTES_EACH = 256;

    private final int perKey;
    private final long together;
    private long crowd;

    public Allowance(int perKey, int parallelism) {
        this(perKey, parallelism, Runtime.getRuntime().maxMemory());
    }

    Allowance(int perKey, int parallelism, long heap) {
        this.perKey = perKey;
        together = Math.max(perKey, heap / parallelism / HEAP_BYTES_EACH);
    }

    /** Offers the event. Returns null, or what to say of a pattern that this takes over a limit; the runs are then cleared. */
    public @Nullable String offer(Matcher matcher, Runs runs, Object event, long time) throws Exception {
        int before = runs.weight();
        long room = roomFor(before);
        String excess = null;
        if (!matcher.offer(runs, event, time, (int) Math.min(perKey, room)) || runs.weight() > room) {
            excess = excess(runs.size() > perKey);
            runs.clear();
        }
        changed(before, runs.weight());
        return excess;
    }

    /** The weight that a key may have after its next event. */
    long roomFor(int weight) {
        return Math.max(CROWDED, together - Math.max(0, crowd - counted(weight)));
    }

    public void changed(int before, int after) {
        crowd = Math.max(0, crowd + counted(after) - counted(before));
    }

    private static int counted(int weight) {
        return weight > CROWDED ? weight : 0;
    }

    private String excess(boolean ofOneKey) {
        return (ofOneKey
                        ? "has more than " + perKey + " partial matches for one key. Raise maxPartialMatches(...)"
                        : "has more partial matches, or longer ones, than the heap has room for: they hold over "
                                + together + " events in one subtask. Raise -Xmx")
                + ", or shorten within(...), narrow the conditions or choose a skip strategy. Loops, followedByAny and "
                + "allowCombinations multiply partial matches.";
    }
}
