package dev.headrace.datastream.spi.backend.format;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.tables.SortedEntries;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.IncompatibleStateException;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Picks one subtask's entries out of a stored part, with their keys as they are now. A cursor for its visitor. */
public final class RestoredEntries implements StoredKeyedPart.GroupReader {
    @FunctionalInterface
    public interface Visitor {
        void visit(RestoredEntries entry) throws IOException;
    }

    private final BackendContext context;
    private final StateFormat format;
    private final StoredKeyedPart part;
    private final StateFormat.Reading reading;
    private final StateCodec<Object> keys;
    private final KeyEquivalence<Object> equivalence;
    private final EntryReader reader;
    private final Visitor visitor;
    private @Nullable Object key;
    private int hash;
    private int group;
    // Kept only where keys migrate, since only then can two become one.
    private byte[] storedKey = new byte[0];
    private boolean continues;

    @SuppressWarnings("unchecked")
    public RestoredEntries(BackendContext context, StateFormat format, StoredKeyedPart part, Visitor visitor)
            throws IOException {
        this.context = context;
        this.format = format;
        this.part = part;
        this.visitor = visitor;
        reading = format.readingOf(part.header());
        keys = requireNonNull(reading.key());
        equivalence = (KeyEquivalence<Object>) format.keyType().createKeyEquivalence();
        reader = new EntryReader(format.kind() == StateKind.TIMELINE);
    }

    /** Visits this subtask's entries of a part that the format claims. */
    public static void visit(BackendContext context, StateFormat format, StoredKeyedPart part, Visitor visitor)
            throws IOException {
        new RestoredEntries(context, format, part, visitor).visitAll();
    }

    void visitAll() throws IOException {
        try {
            if (reading.keysMigrate()) {
                part.readAll(this);
            } else {
                part.read(this);
            }
        } catch (MalformedDataException | InvalidTypesException e) {
            throw IncompatibleStateException.unreadable(part.header().name(), e);
        }
    }

    @Override
    public void read(int storedGroup, long entries, InputStream bytes) throws IOException {
        boolean moving = reading.keysMigrate() || part.isRegrouped();
        reader.open(bytes);
        for (long left = entries; left > 0; left--) {
            reader.next();
            readKey();
            if (!moving && group != storedGroup) {
                throw new IncompatibleStateException(
                        part.header().name(),
                        "the hash of one of its keys has changed, so its records would no longer find it. Either the"
                                + " key's hashCode was edited, or the key selector gave different keys for one record. To move the keys, restore once with another maximum parallelism.");
            }
            if (!moving || context.owns(group)) {
                visitor.visit(this);
            }
        }
        reader.requireEnd();
    }

    private void readKey() throws IOException {
        DataInputView source = reader.key();
        if (reading.keysMigrate()) {
            int start = source.take(0);
            byte[] stored = Arrays.copyOfRange(source.array(), start, start + source.available());
            continues = Arrays.equals(stored, storedKey);
            storedKey = stored;
        }
        key = keys.read(source);
        Layouts.requireEnd(source);
        hash = equivalence.hash(key);
        group = KeyGroups.groupOf(hash, context.keyGroups());
    }

    public StateFormat.Reading reading() {
        return reading;
    }

    /** Zero unless the entry is a timeline's. */
    public long time() {
        return reader.time();
    }

    public Object key() {
        return requireNonNull(key);
    }

    public int hash() {
        return hash;
    }

    public boolean hasKey(@Nullable Object other) {
        return other != null && equivalence.equivalent(key(), other);
    }

    /** The key's group in this run. */
    public int group() {
        return group;
    }

    /** The stored bytes, for the codecs of {@link #reading}. */
    public DataInputView value() {
        return reader.value();
    }

    /** The value of state that has one for each key. */
    public Object wholeValue() throws IOException {
        Object value = reading.parts().get(0).read(value());
        Layouts.requireEnd(value());
        return value;
    }

    @SuppressWarnings("unchecked")
    public <K, V> void putInto(KeyTable<K, V> table) throws IOException {
        if (table.seek((K) key()) != null) {
            throw keysCollide(format.name());
        }
        table.set((V) wholeValue());
    }

    @SuppressWarnings("unchecked")
    public <K, V> void addTo(SortedEntries<K, V> table) throws IOException {
        seekIn(table);
        StateCodec<V> values = (StateCodec<V>) reading.parts().get(0);
        for (DataInputView source = value(); source.available() > 0; ) {
            if (format.kind() == StateKind.SORTED_BY_TIME) {
                table.add(source.readLong(), values.read(source));
            } else {
                table.add(Layouts.readBytes(source), values.read(source));
            }
        }
    }

    @SuppressWarnings("unchecked")
    public <K, E, V> void addTo(Multimap<K, E, V> table) throws IOException {
        seekIn(table);
        for (DataInputView source = value(); source.available() > 0; ) {
            E entryKey = (E) reading.parts().get(0).read(source.slice(source.readVarInt()));
            if (reading.migrates() && table.find(entryKey)) {
                throw format.mapKeysMerged();
            }
            table.put(entryKey, (V) reading.parts().get(1).read(source));
        }
    }

    @SuppressWarnings("unchecked")
    private <K> void seekIn(EntryTable<K, ?> table) {
        table.seek((K) key());
        if (table.first()) {
            requireSameKey();
        }
    }

    /** To be called if the key has state already. Throws unless this entry adds elements to that very key's. */
    public void requireSameKey() {
        if (reading.keysMigrate() ? !continues : !StateKind.of(part.header()).hasElements()) {
            throw keysCollide(part.header().name());
        }
    }

    public static IncompatibleStateException keysCollide(String stateName) {
        return new IncompatibleStateException(
                stateName, "keys that were different are now equal, so their state would be mixed up.");
    }
}
