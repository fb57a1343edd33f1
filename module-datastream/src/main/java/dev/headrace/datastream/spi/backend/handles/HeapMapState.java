package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.state.BroadcastState;
import dev.headrace.datastream.state.StateDescriptor;
import java.util.AbstractCollection;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The slot holds a hash map, unless that would be empty. It serves as broadcast state too. */
public final class HeapMapState<K, V> implements PlainMapState<K, V>, BroadcastState<K, V> {
    private final Slots slots;
    private final int slot;
    private final CollisionGuard guard;

    public HeapMapState(Slots slots, int slot, StateDescriptor<?, ?> descriptor) {
        this.slots = slots;
        this.slot = slot;
        guard = new CollisionGuard(descriptor);
    }

    // Unlike Map.of(), it can be asked about null.
    @SuppressWarnings("unchecked")
    private Map<K, V> map() {
        Map<K, V> map = (Map<K, V>) slots.get(slot);
        return map == null ? Collections.emptyMap() : map;
    }

    private Map<K, V> writable() {
        Map<K, V> map = map();
        return map.isEmpty() ? new HashMap<>() : map;
    }

    private void store(Map<K, V> map) {
        slots.set(slot, map.isEmpty() ? null : map);
    }

    @Override
    public @Nullable V get(K key) {
        return map().get(key);
    }

    @Override
    public boolean contains(K key) {
        return map().containsKey(key);
    }

    @Override
    public boolean isEmpty() {
        return map().isEmpty();
    }

    @Override
    public void put(K key, V value) {
        slots.set(slot, guard.put(writable(), key, value));
    }

    @Override
    public void putAll(Map<K, V> entries) {
        Map<K, V> map = writable();
        for (Map.Entry<K, V> entry : entries.entrySet()) {
            map = guard.put(map, entry.getKey(), entry.getValue());
        }
        store(map);
    }

    @Override
    public void remove(K key) {
        Map<K, V> map = map();
        if (!map.isEmpty()) {
            map.remove(key);
            store(map);
        }
    }

    @Override
    public Iterable<Map.Entry<K, V>> entries() {
        Map<K, V> map = map();
        return new View<>(map, map.entrySet());
    }

    @Override
    public Iterable<Map.Entry<K, V>> immutableEntries() {
        return Collections.unmodifiableMap(map()).entrySet();
    }

    @Override
    public Iterable<K> keys() {
        Map<K, V> map = map();
        return new View<>(map, map.keySet());
    }

    @Override
    public Iterable<V> values() {
        Map<K, V> map = map();
        return new View<>(map, map.values());
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return entries().iterator();
    }

    @Override
    public void clear() {
        slots.set(slot, null);
    }

    /** Releases the slot when its iterator removes the last entry. A collection, so that it prints its elements. */
    private final class View<E> extends AbstractCollection<E> {
        private final Map<K, V> map;
        private final Collection<E> elements;

        View(Map<K, V> map, Collection<E> elements) {
            this.map = map;
            this.elements = elements;
        }

        @Override
        public int size() {
            return elements.size();
        }

        @Override
        public Iterator<E> iterator() {
            Iterator<E> inner = elements.iterator();
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return inner.hasNext();
                }

                @Override
                public E next() {
                    return inner.next();
                }

                @Override
                @SuppressWarnings("ReferenceEquality")
                public void remove() {
                    inner.remove();
                    if (slots.get(slot) == map) {
                        store(map);
                    }
                }
            };
        }
    }
}
