package dev.headrace.rocksdb.state;

import dev.headrace.memory.LittleEndian;
import java.util.Arrays;

/**
 * A map in one array, so that it costs one look-up. An entry is the lengths of its key and its value, two bytes each,
 * then both; it is known by its offset.
 */
final class SmallMap {
    /** A map that would take more gets a range of its own. */
    static final int MOST_BYTES = 1024;

    static final byte[] EMPTY = {};
    static final int ABSENT = -1;
    private static final int LENGTHS = 2 * Short.BYTES;

    private SmallMap() {}

    static int keyStart(int entry) {
        return entry + LENGTHS;
    }

    static int valueStart(byte[] map, int entry) {
        return keyStart(entry) + LittleEndian.getShort(map, entry);
    }

    /** Where the next entry starts, or the map's length. */
    static int end(byte[] map, int entry) {
        return valueStart(map, entry) + LittleEndian.getShort(map, entry + Short.BYTES);
    }

    static byte[] key(byte[] map, int entry) {
        return Arrays.copyOfRange(map, keyStart(entry), valueStart(map, entry));
    }

    static byte[] value(byte[] map, int entry) {
        return Arrays.copyOfRange(map, valueStart(map, entry), end(map, entry));
    }

    static int find(byte[] map, byte[] key) {
        for (int entry = 0; entry < map.length; entry = end(map, entry)) {
            if (Arrays.equals(map, keyStart(entry), valueStart(map, entry), key, 0, key.length)) {
                return entry;
            }
        }
        return ABSENT;
    }

    /** The map with the entry. That is the same array if the key had a value of this length; else entries move. */
    static byte[] with(byte[] map, byte[] key, byte[] value) {
        int entry = find(map, key);
        if (entry != ABSENT && end(map, entry) - valueStart(map, entry) == value.length) {
            System.arraycopy(value, 0, map, valueStart(map, entry), value.length);
            return map;
        }
        byte[] others = entry == ABSENT ? map : without(map, entry);
        int added = others.length;
        byte[] result = Arrays.copyOf(others, keyStart(added) + key.length + value.length);
        LittleEndian.putShort(result, added, (short) key.length);
        LittleEndian.putShort(result, added + Short.BYTES, (short) value.length);
        System.arraycopy(key, 0, result, keyStart(added), key.length);
        System.arraycopy(value, 0, result, keyStart(added) + key.length, value.length);
        return result;
    }

    static byte[] without(byte[] map, int entry) {
        int end = end(map, entry);
        byte[] result = Arrays.copyOf(map, map.length - (end - entry));
        System.arraycopy(map, end, result, entry, map.length - end);
        return result;
    }
}
