package dev.headrace.cep.operator;

/**
 * Keeps one subtask's partial matches within bounds. Many keys that explode side by side would fill the heap with each
 * under the limit, so the crowded ones also count together. Restored ones are not counted, since they fitted before.
 */
public final class Allowance {
    private static final int CROWDED = 64;
    // A partial match and its share of history take about half of this.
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

    /** How many a key may have after its next event. */
    public int limitFor(int size) {
        return (int) Math.min(perKey, Math.max(CROWDED, together - Math.max(0, crowd - counted(size))));
    }

    public void changed(int before, int after) {
        crowd = Math.max(0, crowd + counted(after) - counted(before));
    }

    private static int counted(int size) {
        return size > CROWDED ? size : 0;
    }

    /** What to say of a pattern that went over this limit. */
    public String excess(int limit) {
        return (limit == perKey
                        ? "has more than " + perKey + " partial matches for one key"
                        : "has more partial matches than the heap has room for: over " + together + " in one subtask")
                + ". followedByAny and allowCombinations multiply them. Shorten within(...), narrow the conditions or "
                + "choose a skip strategy; or raise maxPartialMatches(...).";
    }
}
