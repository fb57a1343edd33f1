package dev.headrace.rocksdb.store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A key in the database is the number of a {@link Range}, then a suffix. Numbers are big-endian, so that they sort. */
public final class DiskKeys {
    /** Where the suffix starts. */
    public static final int SUFFIX = Long.BYTES;

    /** Where the user's key starts, after its hash, in the key of a table's entry. */
    public static final int HASH_END = SUFFIX + Integer.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private DiskKeys() {}

    /** No key of the range is smaller. */
    public static byte[] startOf(long range) {
        byte[] key = new byte[SUFFIX];
        putLong(key, 0, range);
        return key;
    }

    /** Whether the first is of the range and the hash of the second, which is a table's. */
    static boolean shareHash(byte[] key, byte[] ofTable) {
        return key.length >= HASH_END && Arrays.equals(key, 0, HASH_END, ofTable, 0, HASH_END);
    }

    /** The smallest key beyond those that have this one's range and hash. */
    static byte[] afterHashOf(byte[] key) {
        int hash = getInt(key, SUFFIX);
        if (hash == -1) {
            return startOf(getLong(key, 0) + 1);
        }
        byte[] after = Arrays.copyOf(key, HASH_END);
        putInt(after, SUFFIX, hash + 1);
        return after;
    }

    /** For a suffix that is a time or the index of a page. */
    public static byte[] numbered(long range, long number) {
        byte[] key = new byte[SUFFIX + Long.BYTES];
        putLong(key, 0, range);
        putLong(key, SUFFIX, number ^ Long.MIN_VALUE);
        return key;
    }

    public static long numberOf(byte[] key) {
        return getLong(key, SUFFIX) ^ Long.MIN_VALUE;
    }

    /** The smallest key that is larger. */
    public static byte[] after(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }

    public static long getLong(byte[] key, int offset) {
        return (long) LONGS.get(key, offset);
    }

    public static void putLong(byte[] key, int offset, long value) {
        LONGS.set(key, offset, value);
    }

    public static int getInt(byte[] key, int offset) {
        return (int) INTS.get(key, offset);
    }

    public static void putInt(byte[] key, int offset, int value) {
        INTS.set(key, offset, value);
    }
}
