package dev.headrace.datastream.runtime.heap;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/** Each key has {@link FewEntries}, or else a table of its own. A template. */
@SuppressWarnings("unchecked")
class HeapMultimap<K, E, V> implements Multimap<K, E, V> {

    private static final int NONE = -1;

    private final KeyTable<K, Object> entriesByKey;
    private final HeapTable<E, V> pattern;
    private final KeyEquivalence<E> equivalence;
    private final TypeSerializer<E> serializer;
    private final HeapTable.Walk walk = new HeapTable.Walk();
    // Of the cursor's entry among few. In a table it is 0, and the table's own cursor says which.
    private int index = NONE;
    private boolean removed;

    HeapMultimap(
            KeyTable<K, Object> entriesByKey,
            HeapTable<E, V> pattern,
            KeyEquivalence<E> equivalence,
            TypeSerializer<E> serializer) {
        this.entriesByKey = entriesByKey;
        this.pattern = pattern;
        this.equivalence = equivalence;
        this.serializer = serializer;
    }

    @Override
    public void seek(K key) {
        entriesByKey.seek(key);
        index = NONE;
    }

    @Override
    public void seekLong(long key) {
        entriesByKey.seekLong(key);
        index = NONE;
    }

    @Override
    public K currentKey() {
        return entriesByKey.currentKey();
    }

    @Override
    public boolean first() {
        walk.restart();
        return advance(0);
    }

    @Override
    public boolean next() {
        return index != NONE && advance(removed ? index : index + 1);
    }

    private boolean advance(int to) {
        Object entries = entriesByKey.current();
        if (entries instanceof FewEntries few) {
            return moveTo(to < few.size() ? to : NONE);
        }
        return moveTo(entries != null && ((HeapTable<E, V>) entries).advance(walk) != null ? 0 : NONE);
    }

    private boolean moveTo(int found) {
        index = found;
        removed = false;
        return found != NONE;
    }

    @Override
    public boolean find(E entryKey) {
        Object entries = entriesByKey.current();
        if (entries instanceof FewEntries few) {
            int at = few.size() - 1;
            while (at > NONE && !equivalence.equivalent((E) few.key(at), entryKey)) {
                at--;
            }
            return moveTo(at);
        }
        return moveTo(entries != null && ((HeapTable<E, V>) entries).seek(entryKey) != null ? 0 : NONE);
    }

    @Override
    public void put(E entryKey, V value) {
        requireNonNull(entryKey, "entryKey");
        requireNonNull(value, "value");
        if (find(entryKey)) {
            set(value);
            return;
        }
        Object entries = entriesByKey.current();
        moveTo(0);
        if (entries == null) {
            entriesByKey.set(new FewEntries(serializer.copy(entryKey), value));
        } else if (!(entries instanceof FewEntries few)) {
            ((HeapTable<E, V>) entries).set(value);
        } else if (few.size() < FewEntries.MOST) {
            moveTo(few.size());
            few.add(serializer.copy(entryKey), value);
        } else {
            moveToTable(few, entryKey, value);
        }
    }

    @OutOfLine
    private void moveToTable(FewEntries few, E entryKey, V value) {
        HeapTable<E, V> table = pattern.emptyLike(FewEntries.MOST + 1);
        table.keepUp(walk);
        for (int at = 0; at < few.size(); at++) {
            table.seek((E) few.key(at));
            table.set((V) few.value(at));
        }
        table.seek(entryKey);
        table.set(value);
        entriesByKey.set(table);
    }

    /** The few or the table, among which the cursor must be on an entry. */
    private Object entries() {
        if (index == NONE || removed) {
            throw EntryTable.noEntry();
        }
        return requireNonNull(entriesByKey.current());
    }

    @Override
    public E entryKey() {
        Object entries = entries();
        return entries instanceof FewEntries few ? (E) few.key(index) : ((HeapTable<E, V>) entries).currentKey();
    }

    @Override
    public V value() {
        Object entries = entries();
        return entries instanceof FewEntries few
                ? (V) few.value(index)
                : requireNonNull(((HeapTable<E, V>) entries).current());
    }

    @Override
    public void set(V value) {
        requireNonNull(value, "value");
        Object entries = entries();
        if (entries instanceof FewEntries few) {
            few.setValue(index, value);
        } else {
            ((HeapTable<E, V>) entries).set(value);
        }
    }

    @Override
    public void remove() {
        Object entries = entries();
        removed = true;
        if (entries instanceof FewEntries few && few.size() > 1) {
            few.remove(index);
        } else if (entries instanceof HeapTable<?, ?> table && table.size() > 1) {
            table.set(null);
        } else {
            entriesByKey.set(null);
        }
    }

    @Override
    public void clear() {
        entriesByKey.set(null);
        index = NONE;
    }

    /** Visits the entries of one key, as the table of keys has them. */
    static void scan(Object entries, HeapTable.Scanner<Object, Object> scanner) throws IOException {
        if (entries instanceof FewEntries few) {
            for (int at = 0; at < few.size(); at++) {
                scanner.visit(few.key(at), 0, few.value(at));
            }
        } else {
            ((HeapTable<Object, Object>) entries).scan(scanner);
        }
    }
}
