package dev.headrace.rocksdb.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Knows the keys of each hash that too many share, in ranges where an equal key must be looked for among those with the
 * same hash. Such a hash no longer helps to find one, so they are listed here, on the heap, by a salted hash.
 */
final class Crowds {
    private record Group(long range, int hash) {
        static Group of(byte[] key) {
            return new Group(DiskKeys.getLong(key, 0), DiskKeys.getInt(key, DiskKeys.SUFFIX));
        }
    }

    private final Map<Group, Map<Long, List<byte[]>>> keysByGroup = new HashMap<>();

    /** Whether the key's hash is one of them. */
    boolean includes(byte[] key) {
        return !keysByGroup.isEmpty() && keysByGroup.containsKey(Group.of(key));
    }

    /** Every entry with this key's hash must be added from now on. */
    void begin(byte[] key) {
        keysByGroup.put(Group.of(key), new HashMap<>());
    }

    private Map<Long, List<byte[]>> crowdOf(byte[] key) {
        return requireNonNull(keysByGroup.get(Group.of(key)));
    }

    void add(Range range, byte[] key) {
        crowdOf(key)
                .computeIfAbsent(range.saltedHashOf(key), absent -> new ArrayList<>(1))
                .add(key);
    }

    void remove(Range range, byte[] key) {
        crowdOf(key).computeIfPresent(range.saltedHashOf(key), (hash, keys) -> {
            keys.removeIf(other -> Arrays.equals(other, key));
            return keys.isEmpty() ? null : keys;
        });
    }

    /** The keys of the entries that may be equal to this one. */
    List<byte[]> like(Range range, byte[] key) {
        return crowdOf(key).getOrDefault(range.saltedHashOf(key), List.of());
    }

    /** Only while nothing is cached, since the cells of a crowd are indexed in another way. */
    void forgetEmpty() {
        keysByGroup.values().removeIf(Map::isEmpty);
    }
}
