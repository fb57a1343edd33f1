package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.backend.handles.PlainMapState;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.serializers.keys.Spellings;
import dev.headrace.types.TypeInformation;
import java.util.AbstractMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Hands out copies. Two keys are the same if their bytes are. */
final class RocksMapState<K, V> implements PlainMapState<K, V> {
    private final ByteMap map;
    private final @Nullable UnaryOperator<Object> spelling;
    private final StateBytes<K> keys;
    private final StateBytes<V> values;

    RocksMapState(ByteMap map, @Nullable TypeInformation<?> keyType, StateBytes<K> keys, StateBytes<V> values) {
        spelling = keyType == null ? null : Spellings.uniform(keyType);
        this.map = map;
        this.keys = keys;
        this.values = values;
    }

    /** Refuses keys for which the heap's map would give other results. */
    static void checkKeys(String stateName, StoredType<?> keys) {
        TypeInformation<?> type = keys.getTypeInformation();
        String cause = type == null || Spellings.uniform(type) != null ? null : Spellings.causeOfVariety(type);
        if (cause != null) {
            throw new InvalidProgramException(
                    ("On RocksDB the map state \"%s\" compares keys by their bytes, but %s. Use a string, a number, or a record of"
                                    + " what identifies an entry as its key, or keep the whole Map in a ValueState.")
                            .formatted(stateName, cause));
        }
    }

    @SuppressWarnings("unchecked")
    private K spelled(K key) {
        return spelling == null || key == null ? key : (K) spelling.apply(key);
    }

    @Override
    public @Nullable V get(K key) {
        byte[] value = map.get(keys.write(spelled(key), null));
        return value == null ? null : values.read(value);
    }

    @Override
    public boolean contains(K key) {
        return map.get(keys.write(spelled(key), null)) != null;
    }

    @Override
    public void put(K key, V value) {
        map.put(keys.write(spelled(key), null), values.write(value, null));
    }

    @Override
    public void putAll(Map<K, V> entries) {
        entries.forEach(this::put);
    }

    @Override
    public void remove(K key) {
        map.remove(keys.write(spelled(key), null));
    }

    @Override
    public boolean isEmpty() {
        return map.isEmpty();
    }

    @Override
    public void clear() {
        map.clear();
    }

    @Override
    public Iterable<Map.Entry<K, V>> entries() {
        return this::iterator;
    }

    @Override
    public Iterable<K> keys() {
        return () -> new View<>(pair -> keys.read(pair.key()));
    }

    @Override
    public Iterable<V> values() {
        return () -> new View<>(pair -> values.read(pair.value()));
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return new View<>(this::entry);
    }

    private Map.Entry<K, V> entry(ByteMap.Pair pair) {
        return new AbstractMap.SimpleEntry<>(keys.read(pair.key()), values.read(pair.value())) {
            private static final long serialVersionUID = 1L;

            @Override
            public V setValue(V value) {
                map.put(pair.key(), values.write(value, null));
                return super.setValue(value);
            }
        };
    }

    private final class View<E> implements Iterator<E> {
        private final ByteMap.Walk walk = map.walk();
        private final Function<ByteMap.Pair, E> view;
        private ByteMap.@Nullable Pair upcoming;
        private ByteMap.@Nullable Pair removable;

        View(Function<ByteMap.Pair, E> view) {
            this.view = view;
        }

        @Override
        public boolean hasNext() {
            if (upcoming == null) {
                upcoming = walk.next();
            }
            return upcoming != null;
        }

        @Override
        public E next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            removable = requireNonNull(upcoming);
            upcoming = null;
            return view.apply(removable);
        }

        @Override
        public void remove() {
            if (removable == null) {
                throw new IllegalStateException("Call remove() once after next().");
            }
            map.remove(removable.key());
            removable = null;
        }
    }
}
