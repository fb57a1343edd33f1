package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.types.KeyEquivalence;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A map that compares keys with {@code equals}, and finds them by their {@link KeyEquivalence#saltedHash}. */
final class SaltedMap<K, V> extends AbstractMap<K, V> {
    private final KeyEquivalence<Object> equivalence;
    private final long salt = ThreadLocalRandom.current().nextLong() | 1;
    private final Map<Salted, Map.Entry<K, V>> entries = new HashMap<>();

    private record Salted(long hash, @Nullable Object key) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Salted that && hash == that.hash && Objects.equals(key, that.key);
        }

        @Override
        public int hashCode() {
            return Long.hashCode(hash);
        }
    }

    SaltedMap(KeyEquivalence<Object> equivalence) {
        this.equivalence = equivalence;
    }

    private Salted salted(@Nullable Object key) {
        return new Salted(key == null ? 0 : equivalence.saltedHash(key, salt), key);
    }

    private @Nullable V valueOf(Map.@Nullable Entry<K, V> entry) {
        return entry == null ? null : entry.getValue();
    }

    @Override
    public @Nullable V get(@Nullable Object key) {
        return valueOf(entries.get(salted(key)));
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return entries.containsKey(salted(key));
    }

    @Override
    public @Nullable V put(K key, V value) {
        Map.Entry<K, V> present = entries.putIfAbsent(salted(key), new SimpleEntry<>(key, value));
        return present == null ? null : present.setValue(value);
    }

    @Override
    public @Nullable V remove(@Nullable Object key) {
        return valueOf(entries.remove(salted(key)));
    }

    @Override
    public int size() {
        return entries.size();
    }

    @Override
    public Set<Map.Entry<K, V>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Map.Entry<K, V>> iterator() {
                return entries.values().iterator();
            }

            @Override
            public int size() {
                return entries.size();
            }
        };
    }
}
