package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.state.MapState;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A back end's own map state, on which one with a time to live is built. It throws no checked exception. */
public interface PlainMapState<K, V> extends MapState<K, V> {
    @Override
    @Nullable
    V get(K key);

    @Override
    void put(K key, V value);

    @Override
    void remove(K key);

    @Override
    Iterator<Map.Entry<K, V>> iterator();
}
