package dev.headrace.datastream.runtime.state;

import dev.headrace.types.TypeInformation;

/** Where the host keeps one operator's keyed state. Everything here belongs to the task's thread. */
public interface StateBackend {
    <K, V> KeyTable<K, V> table(TypeInformation<K> keyType);

    <K, V> Timeline<K, V> timeline(TypeInformation<K> keyType);
}
