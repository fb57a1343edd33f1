package dev.headrace.datastream.state;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@link BroadcastState} as the other stream's records see it. Its values must not be changed. */
public interface ReadOnlyBroadcastState<K, V> extends State {
    @Nullable
    V get(K key) throws Exception;

    boolean contains(K key) throws Exception;

    Iterable<Map.Entry<K, V>> immutableEntries() throws Exception;
}
