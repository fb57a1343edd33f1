package dev.headrace.datastream.spi.state;

import dev.headrace.datastream.config.ExecutionConfig;
import org.jspecify.annotations.Nullable;

/**
 * Keys fall into a fixed number of groups, and each subtask owns a contiguous range of them. The arithmetic gives the
 * same placement as Flink's, so that state can move between the two hosts.
 */
public final class KeyGroups {
    private KeyGroups() {}

    /** At least 128, with room for the operator to grow by half. */
    public static int defaultCount(int parallelism) {
        int wanted = Math.max(128, parallelism + parallelism / 2);
        return Math.min(ExecutionConfig.PARALLELISM_LIMIT, Integer.highestOneBit(wanted - 1) << 1);
    }

    public static int groupOf(int keyHash, int groups) {
        int spread = murmur3(keyHash);
        int positive = spread == Integer.MIN_VALUE ? 0 : Math.abs(spread);
        return (groups & (groups - 1)) == 0 ? positive & (groups - 1) : positive % groups;
    }

    public static int ownerOf(int group, int groups, int parallelism) {
        return group * parallelism / groups;
    }

    /** Returns the key, or throws if a selector gave none. */
    public static <K> K requireKey(@Nullable K key) {
        if (key == null) {
            throw new NullPointerException(
                    "The key selector returned null. Filter such records out, or give them a key that stands for none.");
        }
        return key;
    }

    /** MurmurHash3 (x86, 32 bits, seed 0) of four bytes. */
    private static int murmur3(int block) {
        int hash = Integer.rotateLeft(block * 0xCC9E2D51, 15) * 0x1B873593;
        hash = (Integer.rotateLeft(hash, 13) * 5 + 0xE6546B64) ^ Integer.BYTES;
        hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
        hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
        return hash ^ (hash >>> 16);
    }
}
