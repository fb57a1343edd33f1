package dev.headrace.datastream.runtime.lookup;

import java.util.Arrays;

/**
 * Tells whether a key has missed the hot cache twice within a short while. Admitting only such keys keeps the long tail
 * of a skewed stream from pushing out the hot rows, and from being copied by the collector.
 *
 * <p><b>Thread:</b> any, without locks: a lost update only admits a key earlier or later.
 */
final class RepeatedKeys {
    private static final int BITS = 20;

    private final long[] seen = new long[(1 << BITS) / Long.SIZE];
    private final long memory;
    private long weightSeen;
    private int keysSeen;

    /** Keys are remembered until their rows together would have filled a cache of this many bytes. */
    RepeatedKeys(long memory) {
        this.memory = memory;
    }

    boolean isRepeat(Object key, long weight) {
        int bit = (key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - BITS);
        if ((seen[bit >>> 6] & (1L << bit)) != 0) {
            return true;
        }
        weightSeen += weight;
        if (weightSeen > memory || ++keysSeen > (1 << BITS) / 8) {
            Arrays.fill(seen, 0);
            weightSeen = 0;
            keysSeen = 0;
        }
        seen[bit >>> 6] |= 1L << bit;
        return false;
    }
}
