package dev.headrace.datastream.spi.backend.tables;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.handles.Expiry;
import dev.headrace.datastream.spi.backend.handles.Stamped;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.WakeUps;
import java.util.function.Predicate;

/** A table whose entries expire one by one. The cursor removes those that it meets expired, and moves on. */
public abstract sealed class ExpiringEntries<K, V, T extends EntryTable<K, Stamped<V>>> implements EntryTable<K, V> {
    public final T table;
    final Expiry expiry;

    private ExpiringEntries(T table, Expiry expiry) {
        this.table = table;
        this.expiry = expiry;
    }

    /** Removes the expired entries of the key that a sweep is on. */
    public static void sweepKey(EntryTable<?, ?> stamped, Predicate<Object> isExpired) {
        for (boolean more = stamped.first(); more; more = stamped.next()) {
            if (isExpired.test(stamped.value())) {
                stamped.remove();
            }
        }
    }

    /** Removes the cursor's entry if it has expired, and answers whether it did. */
    final boolean dropsEntry() {
        boolean expired = !expiry.read(table.value());
        if (expired) {
            table.remove();
        }
        return expired;
    }

    final boolean orLater(boolean found) {
        while (found && dropsEntry()) {
            found = table.next();
        }
        return found;
    }

    @Override
    public final void seek(K key) {
        table.seek(key);
    }

    @Override
    public final void seekLong(long key) {
        table.seekLong(key);
    }

    @Override
    public final K currentKey() {
        return table.currentKey();
    }

    @Override
    public final boolean first() {
        return orLater(table.first());
    }

    @Override
    public final boolean next() {
        return orLater(table.next());
    }

    @Override
    public final V value() {
        return table.value().value;
    }

    @Override
    public final void set(V value) {
        table.set(expiry.restamp(table.value(), value));
    }

    @Override
    public final void remove() {
        table.remove();
    }

    @Override
    public final void clear() {
        table.clear();
    }

    public static final class Unsorted<K, E, V> extends ExpiringEntries<K, V, Multimap<K, E, Stamped<V>>>
            implements Multimap<K, E, V> {
        public Unsorted(Multimap<K, E, Stamped<V>> table, Expiry expiry) {
            super(table, expiry);
        }

        @Override
        public boolean find(E entryKey) {
            return table.find(entryKey) && !dropsEntry();
        }

        @Override
        public void put(E entryKey, V value) {
            table.put(entryKey, expiry.stamp(requireNonNull(value, "value")));
        }

        @Override
        public E entryKey() {
            return table.entryKey();
        }
    }

    public static final class Sorted<K, V> extends ExpiringEntries<K, V, SortedEntries<K, Stamped<V>>>
            implements SortedEntries<K, V> {
        public Sorted(SortedEntries<K, Stamped<V>> table, Expiry expiry) {
            super(table, expiry);
        }

        private boolean orEarlier(boolean found) {
            while (found && dropsEntry()) {
                found = table.previous();
            }
            return found;
        }

        @Override
        public boolean last() {
            return orEarlier(table.last());
        }

        @Override
        public boolean previous() {
            return orEarlier(table.previous());
        }

        @Override
        public void add(long time, V value) {
            table.add(time, expiry.stamp(value));
        }

        @Override
        public void add(byte[] sortKey, V value) {
            table.add(sortKey, expiry.stamp(value));
        }

        @Override
        public boolean floor(long time) {
            return orEarlier(table.floor(time));
        }

        @Override
        public boolean floor(byte[] sortKey) {
            return orEarlier(table.floor(sortKey));
        }

        @Override
        public boolean ceiling(long time) {
            return orLater(table.ceiling(time));
        }

        @Override
        public boolean ceiling(byte[] sortKey) {
            return orLater(table.ceiling(sortKey));
        }

        @Override
        public boolean find(byte[] sortKey) {
            boolean found = table.find(sortKey);
            while (found && dropsEntry()) {
                found = table.find(sortKey);
            }
            return found;
        }

        @Override
        public long time() {
            return table.time();
        }

        @Override
        public byte[] sortKey() {
            return table.sortKey();
        }

        @Override
        public boolean seekDue(long time) {
            while (table.seekDue(time)) {
                if (table.first() && !dropsEntry()) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public long earliest() {
            return table.earliest();
        }

        @Override
        public void keepDue(WakeUps<EntryNode> wakeUps) {
            table.keepDue(wakeUps);
        }

        @Override
        public void leaveKey() {
            table.leaveKey();
        }
    }
}
