package dev.headrace.memory;

import org.jspecify.annotations.Nullable;

/**
 * Short Latin-1 strings that a reader has met before, found by their bytes. Categories, states and codes repeat, and handing
 * out the same object saves two allocations and, later, computing its hash.
 *
 * <p>The table appears once a reader has proved long-lived, grows while that pays, and rests
 * while the strings do not repeat.
 */
final class RecentStrings {
    /** With its length, such a string fills two longs. */
    static final int LONGEST = 15;

    /** The bytes that must exist, though not belong to the string, from its start on. */
    static final int READ_AHEAD = 2 * Long.BYTES;

    private static final int SMALLEST_TABLE = 1 << 6;
    // A table that outgrows the fastest cache costs more than making each string anew.
    private static final int LARGEST_TABLE = 1 << 9;
    private static final int REST = 1 << 21;

    private static final long[] NO_CONTENTS = new long[0];
    private static final String[] NO_STRINGS = new String[0];

    private long[] contents = NO_CONTENTS;
    private @Nullable String[] strings = NO_STRINGS;
    private int restLeft = SMALLEST_TABLE;
    private long lookUps;
    private int misses;

    /** Whether to ask for the next string at all. */
    boolean isActive() {
        if (restLeft == 0) {
            return true;
        }
        if (--restLeft == 0 && strings.length == 0) {
            resize(SMALLEST_TABLE);
        }
        return false;
    }

    String get(byte[] bytes, int start, int length) {
        long low = LittleEndian.getLong(bytes, start) & mask(Math.min(length, Long.BYTES));
        long high = (LittleEndian.getLong(bytes, start + Long.BYTES) & mask(Math.max(length - Long.BYTES, 0)))
                | ((length + 1L) << 56);
        int slot = (int) (((low + high * 0xC2B2AE3D27D4EB4FL) * 0x9E3779B97F4A7C15L) >>> 49) & (strings.length - 1);
        lookUps++;
        return holds(slot, low, high) ? stringAt(slot) : getElsewhere(bytes, start, length, slot, low, high);
    }

    // An empty slot matches nothing, since the length makes the high half non-zero.
    private boolean holds(int slot, long low, long high) {
        return ((contents[2 * slot] ^ low) | (contents[2 * slot + 1] ^ high)) == 0;
    }

    @SuppressWarnings("NullAway") // Checking a slot that holds a string would be one more cache miss.
    private String stringAt(int slot) {
        return strings[slot];
    }

    // Two shifts, since one by 64 would be one by 0.
    private static long mask(int bytes) {
        return ~(-1L << (4 * bytes) << (4 * bytes));
    }

    /** Each slot has a neighbour to fall back on, or any two strings that shared one would keep evicting each other. */
    private String getElsewhere(byte[] bytes, int start, int length, int home, long low, long high) {
        int neighbour = home ^ 1;
        if (holds(neighbour, low, high)) {
            return stringAt(neighbour);
        }
        String text = DataInputView.latin1(bytes, start, length);
        int slot = strings[home] != null && (strings[neighbour] == null || (misses & 1) == 0) ? neighbour : home;
        strings[slot] = text;
        contents[2 * slot] = low;
        contents[2 * slot + 1] = high;
        if (++misses == strings.length) {
            review();
        }
        return text;
    }

    private void review() {
        if (strings.length < LARGEST_TABLE && lookUps < 32L * misses) {
            resize(strings.length * 8);
        } else if (lookUps < 8L * misses) {
            restLeft = REST;
        }
        lookUps = 0;
        misses = 0;
    }

    private void resize(int slots) {
        contents = new long[2 * slots];
        strings = new String[slots];
    }
}
