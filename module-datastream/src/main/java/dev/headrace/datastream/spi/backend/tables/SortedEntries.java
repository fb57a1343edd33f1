package dev.headrace.datastream.spi.backend.tables;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.state.ByteSortedTable;
import dev.headrace.datastream.spi.state.DueKeys;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.spi.state.WakeUps;

/** A back end's sorted table without a time to live. It is used either by time or by bytes, as it was made. */
public interface SortedEntries<K, V> extends TimeSortedTable<K, V>, ByteSortedTable<K, V>, DueKeys {
    /** The table of roots belongs to the result from now on. */
    static <K, V> SortedEntries<K, V> of(
            BackendContext context, KeyTable<K, EntryNode> roots, NodeStore store, boolean byBytes) {
        return context.specializer()
                .<SortedEntries<K, V>>copyOf(EntryTree.class)
                .create(roots, store, byBytes);
    }

    /** Makes it usable as {@link DueKeys}, with wake-ups of its table of roots. */
    void keepDue(WakeUps<EntryNode> wakeUps);

    /** Brings the wake-ups up to date. To be called before they are stored, or the roots' cursor is moved from outside. */
    void leaveKey();
}
