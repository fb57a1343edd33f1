package dev.headrace.memory.sort;

/** Normalized keys for a {@link BinarySorter}: longs that, compared as unsigned, are in the order of their values. */
public final class KeyPrefix {
    private KeyPrefix() {}

    /** Exact. Applied to a prefix, it gives the value back. */
    public static long of(long value) {
        return value ^ Long.MIN_VALUE;
    }

    /** Exact, in the order of {@link Double#compare}. */
    public static long of(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits ^ ((bits >> 63) | Long.MIN_VALUE);
    }

    /** The first eight characters, in the order of {@link String#compareTo}. It needs a {@link TieBreaker}. */
    public static long of(String text) {
        long prefix = 0;
        int length = Math.min(text.length(), Long.BYTES);
        for (int i = 0; i < length; i++) {
            long next = Math.min(text.charAt(i), 0xFF);
            prefix |= next << (Long.SIZE - Byte.SIZE * (i + 1));
            if (next == 0xFF) {
                // It stands for many characters, so what follows says nothing of the order.
                break;
            }
        }
        return prefix;
    }
}
