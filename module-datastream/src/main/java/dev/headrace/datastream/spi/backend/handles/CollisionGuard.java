package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Fills the maps of one piece of state. They are {@link HashMap}s, so that entries come in the order that they have on
 * Flink's heap. Such a map goes through all keys that share a hash code, so one that turns out to have many of those is
 * replaced by a {@link SaltedMap}.
 */
public final class CollisionGuard {
    private static final int MOST_WITH_ONE_HASH = 32;
    // One addition in this many is looked into. It is chosen at random, so that input cannot avoid it.
    private static final int SAMPLING = 32;

    private final @Nullable TypeInformation<?> keyType;

    public CollisionGuard(StateDescriptor<?, ?> descriptor) {
        keyType = descriptor.getStoredTypes().get(0).getTypeInformation();
    }

    /** Returns the map with the entry, which may be another object if the entry is new. */
    public <K, V> Map<K, V> put(Map<K, V> map, K key, V value) {
        int size = map.size();
        map.put(key, value);
        return size > MOST_WITH_ONE_HASH && map.size() > size ? checked(map, key) : map;
    }

    @SuppressWarnings("unchecked")
    private <K, V> Map<K, V> checked(Map<K, V> map, K added) {
        if (ThreadLocalRandom.current().nextInt(SAMPLING) != 0 || !(map instanceof HashMap<K, V>)) {
            return map;
        }
        Probe probe = new Probe(Objects.hashCode(added));
        boolean crowded = !map.containsKey(probe) && probe.comparisons > MOST_WITH_ONE_HASH;
        if (!crowded || keyType == null || !keyType.isKeyType()) {
            return map;
        }
        Map<K, V> salted = new SaltedMap<>((KeyEquivalence<Object>) keyType.createKeyEquivalence());
        salted.putAll(map);
        return salted;
    }

    /** A key that equals no other, and so is compared with all that have its hash code. */
    private static final class Probe {
        private final int hash;
        int comparisons;

        Probe(int hash) {
            this.hash = hash;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            comparisons++;
            return other == this;
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
