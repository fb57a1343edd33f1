package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.state.ByteSortedTable;
import dev.headrace.datastream.spi.state.Multimap;

/** A multimap as a table that is sorted by the bytes of its entries' keys. */
record RocksMultimap<K, E, V>(ByteSortedTable<K, V> table, StateBytes<E> entryKeys) implements Multimap<K, E, V> {
    @Override
    public void seek(K key) {
        table.seek(key);
    }

    @Override
    public void seekLong(long key) {
        table.seekLong(key);
    }

    @Override
    public K currentKey() {
        return table.currentKey();
    }

    @Override
    public boolean find(E entryKey) {
        return table.find(entryKeys.write(entryKey, null));
    }

    @Override
    public void put(E entryKey, V value) {
        byte[] bytes = entryKeys.write(requireNonNull(entryKey, "entryKey"), null);
        requireNonNull(value, "value");
        if (table.find(bytes)) {
            table.set(value);
        } else {
            table.add(bytes, value);
        }
    }

    @Override
    public boolean first() {
        return table.first();
    }

    @Override
    public boolean next() {
        return table.next();
    }

    @Override
    public E entryKey() {
        return entryKeys.read(table.sortKey());
    }

    @Override
    public V value() {
        return table.value();
    }

    @Override
    public void set(V value) {
        table.set(requireNonNull(value, "value"));
    }

    @Override
    public void remove() {
        table.remove();
    }
}
