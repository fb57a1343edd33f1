package dev.headrace.datastream.spi.state;

import dev.headrace.datastream.state.KeyedStateFunction;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import org.jspecify.annotations.Nullable;

/** An operator's current key, and the state that its functions keep for each key. */
public interface KeyedStates<K> extends KeyedStateStore {
    /** The key is copied if it could change. */
    void setKey(K key);

    /** See {@link KeyTable#seekLong}. */
    void setLongKey(long key);

    /** Until a key is set again, using keyed state is an error. */
    void clearKey();

    K key();

    /** What to throw when no key is current. */
    static IllegalStateException noKey() {
        return new IllegalStateException(
                "Keyed state and timers need a current key, which there is only behind keyBy, during a record or a timer: not in open(...), nor for a broadcast record, which has applyToKeyedState.");
    }

    /** Seeks the current key in another of the operator's tables. */
    <V> @Nullable V seekIn(KeyTable<K, V> table);

    void seekIn(EntryTable<K, ?> table);

    /** Calls the function for each key that has this state, and leaves no key current. */
    <S extends State> void forEachKey(StateDescriptor<S, ?> descriptor, KeyedStateFunction<K, S> function)
            throws Exception;
}
