package dev.headrace.datastream.spi.backend.base;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.backend.format.FormerTable;
import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.backend.format.StateKind;
import dev.headrace.datastream.spi.backend.format.WindowRows;
import dev.headrace.datastream.spi.backend.handles.Expiry;
import dev.headrace.datastream.spi.backend.handles.Stamped;
import dev.headrace.datastream.spi.backend.handles.Sweeper;
import dev.headrace.datastream.spi.backend.tables.EntryNode;
import dev.headrace.datastream.spi.backend.tables.ExpiringEntries;
import dev.headrace.datastream.spi.backend.tables.ExpiringTable;
import dev.headrace.datastream.spi.backend.tables.NodeStore;
import dev.headrace.datastream.spi.backend.tables.SortedEntries;
import dev.headrace.datastream.spi.state.ByteSortedTable;
import dev.headrace.datastream.spi.state.DueKeys;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.Marks;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.spi.state.WindowStates;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What back ends have in common. Given plain tables, it makes the sorted ones, gives all their time to live, and restores
 * their entries.
 */
@SuppressWarnings("unchecked")
public abstract class TableBackend implements StateBackend {
    protected final BackendContext context;
    private final Sweeper.Pace pace;
    private final List<Sweeper> sweepers = new ArrayList<>();
    private final IdentityHashMap<TimeSortedTable<?, ?>, KeyTable<?, EntryNode>> rootsByTable = new IdentityHashMap<>();
    private final List<SortedEntries<?, ?>> withDueKeys = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private @Nullable TypeInformation<?> firstKeyType;
    private boolean opened;
    private @Nullable WindowStates windowStates;
    private @Nullable OperatorStates operatorStates;

    protected TableBackend(BackendContext context, Sweeper.Pace pace) {
        this.context = context;
        this.pace = pace;
    }

    /** A back end's own table for a piece of state, which knows nothing of a time to live, and its keys for a sweep. */
    public record Plain<T>(T table, Supplier<Sweeper.Keys> keys) {}

    /** The roots of a sorted table's trees, and where their other nodes are. */
    public record Forest<K>(KeyTable<K, EntryNode> roots, NodeStore nodes) {}

    protected abstract <K, V> Plain<KeyTable<K, V>> plainTable(StateFormat format);

    protected abstract <K, E, V> Plain<Multimap<K, E, V>> plainMultimap(StateFormat format, StoredType<E> entryKeyType);

    protected abstract <K> Plain<Forest<K>> forest(StateFormat format);

    /** Visits the restored entries of the state that are not in its table already. */
    protected abstract void claim(StateFormat format, RestoredEntries.Visitor visitor) throws IOException;

    /** Refuses the restored state that the operator cannot use, and keeps what a function may ask for later. */
    protected abstract void settleUnclaimed() throws IOException;

    @Override
    public final void opened() throws IOException {
        if (!opened) {
            settleUnclaimed();
            opened = true;
        }
    }

    /** Refuses a table that could be stored, but not restored. */
    protected final StateFormat admit(StateFormat table) {
        if (opened) {
            throw new InvalidProgramException(
                    "The table \"" + table.name() + "\" must be asked for in the operator's constructor or in open().");
        }
        if (!names.add(table.name())) {
            throw new InvalidProgramException("The operator asks for two tables named \"" + table.name()
                    + "\". Keep the first in a field, or give them different names.");
        }
        admit(requireNonNull(table.keyType()));
        return table;
    }

    protected final void admit(TypeInformation<?> keys) {
        if (firstKeyType == null) {
            firstKeyType = keys;
        } else if (firstKeyType.getTypeClass() != keys.getTypeClass()) {
            throw new InvalidProgramException(
                    "The operator has keys of two types, %s and %s. Give all its tables and timers that of its input."
                            .formatted(firstKeyType, keys));
        }
    }

    /** As {@link #claim}, without a checked exception. */
    public final void restore(StateFormat format, RestoredEntries.Visitor visitor) {
        try {
            claim(format, visitor);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public final <K, V> KeyTable<K, V> table(String name, TypeInformation<K> keyType, StateShape values) {
        StateFormat format = admit(StateFormat.ofOperator(context, StateKind.TABLE, name, keyType, values));
        Plain<KeyTable<K, V>> plain = plainTable(format);
        restore(format, entry -> entry.putInto(plain.table()));
        Expiry expiry = format.newExpiry();
        if (expiry == null) {
            return plain.table();
        }
        ExpiringTable<K, V> table = new ExpiringTable<>((KeyTable<K, Stamped<V>>) plain.table(), expiry);
        sweep(format, expiry, plain.keys().get(), table::sweepKey);
        return table;
    }

    @Override
    public final <K, E, V> Multimap<K, E, V> multimap(
            String name, TypeInformation<K> keyType, StoredType<E> entryKeyType, StateShape values) {
        StateFormat format = admit(StateFormat.ofOperator(
                context, StateKind.MULTIMAP, name, keyType, new StateShape.Value(entryKeyType), values));
        Plain<Multimap<K, E, V>> plain = plainMultimap(format, entryKeyType);
        Multimap<K, E, V> table = plain.table();
        restore(format, entry -> entry.addTo(table));
        Expiry expiry = format.newExpiry();
        if (expiry == null) {
            return table;
        }
        sweep(format, expiry, plain.keys().get(), isExpired -> ExpiringEntries.sweepKey(table, isExpired));
        return new ExpiringEntries.Unsorted<>((Multimap<K, E, Stamped<V>>) table, expiry);
    }

    @Override
    public final <K, V> TimeSortedTable<K, V> sortedByTime(String name, TypeInformation<K> keyType, StateShape values) {
        return sorted(StateFormat.ofOperator(context, StateKind.SORTED_BY_TIME, name, keyType, values));
    }

    @Override
    public final <K, V> ByteSortedTable<K, V> sortedByBytes(
            String name, TypeInformation<K> keyType, StateShape values) {
        return sorted(StateFormat.ofOperator(context, StateKind.SORTED_BY_BYTES, name, keyType, values));
    }

    private <K, V> SortedEntries<K, V> sorted(StateFormat format) {
        Plain<Forest<K>> plain = forest(admit(format));
        SortedEntries<K, V> tree = SortedEntries.of(
                context, plain.table().roots(), plain.table().nodes(), format.kind() == StateKind.SORTED_BY_BYTES);
        restore(format, entry -> entry.addTo(tree));
        tree.leaveKey();
        Expiry expiry = format.newExpiry();
        SortedEntries<K, V> table =
                expiry == null ? tree : new ExpiringEntries.Sorted<>((SortedEntries<K, Stamped<V>>) tree, expiry);
        if (expiry != null) {
            sweep(
                    format,
                    expiry,
                    new TreeKeys(tree, plain.keys().get()),
                    isExpired -> ExpiringEntries.sweepKey(tree, isExpired));
        }
        rootsByTable.put(table, plain.table().roots());
        return table;
    }

    private record TreeKeys(SortedEntries<?, ?> tree, Sweeper.Keys roots) implements Sweeper.Keys {
        @Override
        public long count() {
            return roots.count();
        }

        @Override
        public boolean next() {
            tree.leaveKey();
            return roots.next();
        }

        @Override
        public void endRound(long expired) {
            roots.endRound(expired);
        }
    }

    @Override
    public final DueKeys dueKeys(TimeSortedTable<?, ?> table) {
        SortedEntries<?, ?> entries = (SortedEntries<?, ?>) table;
        entries.leaveKey();
        entries.keepDue(wakeUps(requireNonNull(rootsByTable.get(table), "The table is another operator's.")));
        withDueKeys.add(entries);
        return entries;
    }

    @Override
    public final <V extends WakeUps.Sleeper> WakeUps<V> wakeUps(KeyTable<?, V> table) {
        if (table instanceof ExpiringTable<?, ?>) {
            throw new IllegalArgumentException("A table with a time to live cannot have wake-ups. Use timers.");
        }
        return wakeUpsOf(table);
    }

    protected abstract <V extends WakeUps.Sleeper> WakeUps<V> wakeUpsOf(KeyTable<?, V> table);

    @Override
    public final <K, V> void migrate(
            String name, TypeInformation<K> keyType, StateShape values, KeyTable.Visitor<K, V> visitor) {
        readFormer(StateFormat.ofOperator(context, StateKind.TABLE, name, keyType, values), visitor);
    }

    protected <K, V> void readFormer(StateFormat former, KeyTable.Visitor<K, V> visitor) {
        restore(former, new FormerTable<>(former, visitor));
    }

    /** Has the state swept from now on, unless its time to live says not to. It must have been restored. */
    public final void sweep(StateFormat format, Expiry expiry, Sweeper.Keys keys, Sweeper.Broom broom) {
        if (format.isSwept()) {
            Sweeper sweeper = new Sweeper(context.mailbox(), expiry.timeToLive(), pace, keys, broom);
            expiry.reportWritesTo(sweeper);
            sweepers.add(sweeper);
        }
    }

    /** Removes all expired state, in a time that grows with the state. */
    protected final void sweepAll() {
        sweepers.forEach(Sweeper::catchUp);
    }

    /** To be called before wake-ups are stored or cleared. */
    protected final void leaveKeys() {
        for (int i = 0; i < withDueKeys.size(); i++) {
            withDueKeys.get(i).leaveKey();
        }
    }

    @Override
    public final WindowStates windowStates() {
        if (windowStates == null) {
            windowStates = new WindowRows(context);
        }
        return windowStates;
    }

    @Override
    public final OperatorStates operatorStates() {
        if (operatorStates == null) {
            operatorStates = new OperatorStates(context);
        }
        return operatorStates;
    }

    @Override
    public final Marks marks() {
        return operatorStates().marks();
    }

    @Override
    public void close() throws IOException {
        sweepers.forEach(Sweeper::close);
    }
}
