package dev.headrace.datastream.spi.backend.handles;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.state.MapState;
import java.util.AbstractMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A map whose entries expire one by one. */
record ExpiringMapState<K, V>(PlainMapState<K, Stamped<V>> map, Expiry expiry) implements MapState<K, V> {
    private @Nullable Stamped<V> find(K key) {
        Stamped<V> stamped = map.get(key);
        if (stamped == null || expiry.read(stamped)) {
            if (stamped != null && expiry.renews()) {
                map.put(key, stamped);
            }
            return stamped;
        }
        map.remove(key);
        return expiry.showsExpired() ? stamped : null;
    }

    @Override
    public @Nullable V get(K key) {
        Stamped<V> stamped = find(key);
        return stamped == null ? null : stamped.value;
    }

    @Override
    public boolean contains(K key) {
        return find(key) != null;
    }

    @Override
    public void put(K key, V value) {
        map.put(key, expiry.stamp(value));
    }

    @Override
    public void putAll(Map<K, V> entries) {
        entries.forEach(this::put);
    }

    @Override
    public void remove(K key) {
        map.remove(key);
    }

    @Override
    public Iterable<Map.Entry<K, V>> entries() {
        return this::iterator;
    }

    @Override
    public Iterable<K> keys() {
        return () -> new Survivors<>((key, stamped) -> key);
    }

    @Override
    public Iterable<V> values() {
        return () -> new Survivors<>((key, stamped) -> stamped.value);
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return new Survivors<>(this::entry);
    }

    private Map.Entry<K, V> entry(K key, Stamped<V> stamped) {
        return new AbstractMap.SimpleEntry<>(key, stamped.value) {
            private static final long serialVersionUID = 1L;

            @Override
            public V setValue(V value) {
                put(key, value);
                return super.setValue(value);
            }
        };
    }

    @Override
    public boolean isEmpty() {
        return !iterator().hasNext();
    }

    @Override
    public void clear() {
        map.clear();
    }

    /** Removes the expired entries that it passes. It looks ahead, so it can remove only directly after {@code next}. */
    private final class Survivors<E> implements Iterator<E> {
        private final Iterator<Map.Entry<K, Stamped<V>>> entries = map.iterator();
        private final BiFunction<K, Stamped<V>, E> view;
        private Map.@Nullable Entry<K, Stamped<V>> upcoming;
        private boolean removedAsExpired;
        private boolean removable;

        Survivors(BiFunction<K, Stamped<V>, E> view) {
            this.view = view;
        }

        @Override
        public boolean hasNext() {
            while (upcoming == null && entries.hasNext()) {
                removable = false;
                Map.Entry<K, Stamped<V>> entry = entries.next();
                removedAsExpired = !expiry.read(entry.getValue());
                if (!removedAsExpired || expiry.showsExpired()) {
                    upcoming = new AbstractMap.SimpleImmutableEntry<>(entry);
                }
                if (removedAsExpired) {
                    entries.remove();
                } else if (expiry.renews()) {
                    entry.setValue(entry.getValue());
                }
            }
            return upcoming != null;
        }

        @Override
        public E next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            Map.Entry<K, Stamped<V>> entry = requireNonNull(upcoming);
            upcoming = null;
            removable = true;
            return view.apply(entry.getKey(), entry.getValue());
        }

        @Override
        public void remove() {
            if (!removable) {
                throw new IllegalStateException("In a map with a time to live, call remove() directly after next().");
            }
            removable = false;
            if (!removedAsExpired) {
                entries.remove();
            }
        }
    }
}
