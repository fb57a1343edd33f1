package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.runtime.snapshot.OperatorSnapshot;
import dev.headrace.datastream.runtime.snapshot.SnapshotRequest;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.state.OperatorStateStore;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where the host keeps one operator's state. Everything here belongs to the task's thread. An operator has one key type. */
public interface StateBackend {
    /** The most keys that {@link #readAhead} takes at once. */
    int READ_AHEAD = 64;

    /** A new table of the operator's own. The name tells it from its other tables of any kind, and from its timelines. */
    <K, V> KeyTable<K, V> table(String name, TypeInformation<K> keyType, StateShape values);

    <K, V> Timeline<K, V> timeline(String name, TypeInformation<K> keyType, StateShape values);

    <K, E, V> Multimap<K, E, V> multimap(
            String name, TypeInformation<K> keyType, StoredType<E> entryKeyType, StateShape values);

    <K, V> TimeSortedTable<K, V> sortedByTime(String name, TypeInformation<K> keyType, StateShape values);

    <K, V> ByteSortedTable<K, V> sortedByBytes(String name, TypeInformation<K> keyType, StateShape values);

    /** The table must be one of this back end's, and have no time to live. To be asked once, before the table is used. */
    <V extends WakeUps.Sleeper> WakeUps<V> wakeUps(KeyTable<?, V> table);

    /** The table must be one of this back end's. To be asked once, before the table is used. */
    DueKeys dueKeys(TimeSortedTable<?, ?> table);

    /**
     * Shows the visitor each key's value in a restored {@link #table} that an earlier version of the operator kept, if there
     * is one, and then forgets that table. The visitor puts them into the tables that have replaced it, which have other
     * names and must have been asked for.
     */
    <K, V> void migrate(String name, TypeInformation<K> keyType, StateShape values, KeyTable.Visitor<K, V> visitor);

    /** The keyed state of the operator's functions, always the same object. Whoever asks must keep its key current. */
    <K> KeyedStates<K> keyedStates(TypeInformation<K> keyType);

    /** What {@link #keyedStates} has returned, or null if the operator never asked, and so has no keys. */
    @Nullable
    KeyedStateStore keyedStateStore();

    /** Always the same object. */
    WindowStates windowStates();

    /** Always the same object. */
    OperatorStateStore operatorStates();

    /** Always the same object. */
    Marks marks();

    /**
     * Called once, when the operator and its functions are open and the restored state can still be read. It refuses
     * state that the operator cannot use, and keeps what a function may ask for later.
     */
    void opened() throws IOException;

    /**
     * Says which keys come next, so that the cache misses on their state can overlap. It changes nothing. A key's tag is the
     * number itself if it is a {@code Long}, and otherwise its hash.
     */
    default void readAhead(long[] keyTags, int count) {}

    /** Whether the operator has asked for a table or a timeline. */
    boolean hasTables();

    /** Empties every table and timeline, the wake-ups and the keyed state. No key is current afterwards. */
    void clearKeys();

    /** Freezes all of the operator's state, restored state that it has not asked for yet included. */
    OperatorSnapshot snapshot(SnapshotRequest request) throws IOException;

    /** Called once, after the operator is closed. A snapshot may still be in use. */
    void close() throws IOException;
}
