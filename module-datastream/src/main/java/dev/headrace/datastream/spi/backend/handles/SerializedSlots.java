package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.state.ListState;

/**
 * The slots of a back end that stores bytes. They hold values of the types that their state's {@code StateFormat}
 * writes, and hand out copies. Lists and maps do not pass through them whole.
 */
public interface SerializedSlots extends Slots {
    <T> ListState<T> listIn(int slot);

    <K, V> PlainMapState<K, V> mapIn(int slot);
}
