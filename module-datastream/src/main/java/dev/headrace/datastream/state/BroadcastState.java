package dev.headrace.datastream.state;

import java.util.Iterator;
import java.util.Map;

/** A map of which each subtask has its own copy. The copies stay equal only if every subtask makes the same changes. */
public interface BroadcastState<K, V> extends ReadOnlyBroadcastState<K, V> {
    void put(K key, V value) throws Exception;

    void putAll(Map<K, V> entries) throws Exception;

    void remove(K key) throws Exception;

    Iterator<Map.Entry<K, V>> iterator() throws Exception;

    Iterable<Map.Entry<K, V>> entries() throws Exception;
}
