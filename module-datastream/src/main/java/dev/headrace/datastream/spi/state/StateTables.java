package dev.headrace.datastream.spi.state;

import dev.headrace.datastream.state.OperatorStateStore;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.TypeInformation;

/** One operator's state, as the operator sees it. Everything here belongs to the task's thread. An operator has one key type. */
public interface StateTables {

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

    /** Always the same object. */
    WindowStates windowStates();

    /** Always the same object. */
    OperatorStateStore operatorStates();

    /** Always the same object. */
    Marks marks();
}
