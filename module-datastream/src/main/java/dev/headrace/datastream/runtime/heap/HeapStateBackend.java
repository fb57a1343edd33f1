package dev.headrace.datastream.runtime.heap;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.base.TableBackend;
import dev.headrace.datastream.spi.backend.format.FrozenBytes;
import dev.headrace.datastream.spi.backend.format.FrozenPart;
import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import dev.headrace.datastream.spi.backend.format.RestoredKeyedState;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.backend.handles.Expiry;
import dev.headrace.datastream.spi.backend.handles.StateRegistry;
import dev.headrace.datastream.spi.backend.tables.EntryNode;
import dev.headrace.datastream.spi.backend.tables.NodeStore;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.Types;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps state as objects on the heap. */
public final class HeapStateBackend extends TableBackend implements StateRegistry.Listener {
    private final ExecutionConfig config;
    private final Specializer specializer;
    // All the operator's tables are of one copy of the class, so that code that reaches several still inlines.
    private @Nullable HeapTable<?, ?> pattern;
    private final List<HeapTable<?, ?>> tables = new ArrayList<>();
    private final List<HeapTimeline<?, ?>> timelines = new ArrayList<>();
    private final List<WakeUps<?>> wakeUps = new ArrayList<>();
    private @Nullable KeyedStates<?> keyedStates;
    private @Nullable HeapTable<?, Object> rows;

    private @Nullable TypeInformation<?> rowKeyType;

    private final List<HeapPiece> pieces = new ArrayList<>();
    private final @Nullable RestoredKeyedState restored;

    public HeapStateBackend(BackendContext context) {
        super(context, HeapSweep.PACE);
        config = context.config();
        restored = context.restored() == null ? null : new RestoredKeyedState(context);

        specializer = context.specializer();
    }

    @Override
    protected void claim(StateFormat format, RestoredEntries.Visitor visitor) throws IOException {
        if (restored != null) {
            restored.claim(format, visitor);
        }
    }

    @Override
    protected <K, V> void readFormer(StateFormat former, KeyTable.Visitor<K, V> visitor) {
        pieces.get(pieces.size() - 1).format.predecessors().add(former);
        super.readFormer(former, visitor);
    }

    @Override
    public void described(StateDescriptor<?, ?> descriptor, int slot, @Nullable Expiry expiry) {
        StateFormat format = StateFormat.ofKeyed(context, rowKeyType, descriptor);
        HeapTable<?, Object> table = requireNonNull(rows);
        HeapPiece.Slot piece = new HeapPiece.Slot(format, descriptor, table, slot);
        restore(format, piece.restorer());
        pieces.add(piece);
        if (expiry != null) {
            KeyedStates<?> states = requireNonNull(keyedStates);
            sweep(format, expiry, new HeapSweep(table), isExpired -> {
                // The sweep has moved their cursor.
                states.clearKey();
                HeapSweep.sweepSlot(table, slot, isExpired);
            });
        }
    }

    @Override
    protected void settleUnclaimed() throws IOException {
        RestoredState from = context.restored();
        if (from != null && !from.files().isEmpty()) {
            throw new InvalidProgramException("The checkpoint holds files of the back end \""
                    + from.files().get(0).backend()
                    + "\", which the heap cannot read. Set state.backend.type to that, or move with a savepoint.");
        }
        if (restored != null) {
            restored.opened(rowKeyType);
        }
    }

    /** Of the state that the operator has asked for so far. */
    public List<StateFormat> formats() {
        List<StateFormat> formats = new ArrayList<>(operatorStates().formats());
        pieces.forEach(piece -> formats.add(piece.format));
        return formats;
    }

    @Override
    public OperatorSnapshot snapshot(SnapshotRequest request) throws IOException {
        opened();
        sweepAll();
        List<ListPart> lists = operatorStates().snapshot();
        List<KeyedPart> keyed = new ArrayList<>();
        FrozenBytes bytes = new FrozenBytes(config);
        try {
            for (HeapPiece piece : pieces) {
                keyed.add(freeze(piece, bytes));
            }
            Closeable parked = restored == null ? OperatorSnapshot.EMPTY : restored.addParkedTo(keyed);
            bytes.retain();
            return new OperatorSnapshot(lists, keyed, null, () -> {
                bytes.close();
                parked.close();
            });
        } finally {
            bytes.close();
        }
    }

    private FrozenPart freeze(HeapPiece piece, FrozenBytes bytes) throws IOException {
        FrozenPart part = new FrozenPart(bytes, context.keyGroups());
        try {
            piece.freeze(part);
            piece.placement.requireRestorable();
            return part.seal(piece.format.header());
        } catch (InvalidTypesException e) {
            throw piece.format.unstorable(e);
        }
    }

    @Override
    public void close() throws IOException {
        super.close();
        if (restored != null) {
            restored.close();
        }
    }

    @Override
    protected <K, V> Plain<KeyTable<K, V>> plainTable(StateFormat format) {
        HeapTable<K, V> table = addTable(format);
        pieces.add(new HeapPiece.Table(format, table));
        return new Plain<>(table, () -> new HeapSweep(table));
    }

    @Override
    protected <K, E, V> Plain<Multimap<K, E, V>> plainMultimap(StateFormat format, StoredType<E> entryKeyType) {
        HeapTable<K, Object> entriesByKey = addTable(format);
        pieces.add(new HeapPiece.Maps(format, entriesByKey));
        TypeInformation<E> type = entryKeyType.getTypeInformation();
        KeyEquivalence<E> equivalence = type == null ? new ByEquals<>() : type.createKeyEquivalence();
        TypeSerializer<E> serializer = entryKeyType.createSerializer(config);
        HeapTable<E, V> ofOneKey = specializer
                .<HeapTable<E, V>>copyOf(HeapKeyTable.class)
                .create(type == null ? Object.class : type.getTypeClass(), equivalence, serializer, 0);
        return new Plain<>(
                specializer
                        .<Multimap<K, E, V>>copyOf(HeapMultimap.class)
                        .create(entriesByKey, ofOneKey, equivalence, serializer),
                () -> new HeapSweep(entriesByKey));
    }

    /** For keys of which only a serializer is known. */
    private record ByEquals<E>() implements KeyEquivalence<E> {
        @Override
        public int hash(E key) {
            return key.hashCode();
        }

        @Override
        public boolean equivalent(E first, E second) {
            return first.equals(second);
        }

        @Override
        public long saltedHash(E key, long salt) {
            return key.hashCode();
        }
    }

    @Override
    protected <K> Plain<Forest<K>> forest(StateFormat format) {
        HeapTable<K, EntryNode> roots = addTable(format);
        pieces.add(new HeapPiece.Trees(format, roots));
        return new Plain<>(new Forest<>(roots, NodeStore.HEAP), () -> new HeapSweep(roots));
    }

    @SuppressWarnings("unchecked")
    private <K, V> HeapTable<K, V> addTable(StateFormat format) {
        HeapTable<K, V> table = newTable((TypeInformation<K>) format.keyType());
        tables.add(table);
        return table;
    }

    @Override
    public <K, V> Timeline<K, V> timeline(String name, TypeInformation<K> keyType, StateShape values) {
        StateFormat format = admit(StateFormat.ofTimeline(context, name, keyType, values));
        HeapTable<Long, HeapTable<K, V>> tableByTime =
                new HeapKeyTable<>(Long.class, Types.LONG.createKeyEquivalence(), Types.LONG.createSerializer(), 0);
        HeapTimeline<K, V> timeline = new HeapTimeline<>(newTable(keyType), tableByTime);
        timelines.add(timeline);

        pieces.add(new HeapPiece.Times(format, timeline));
        restore(format, entry -> entry.putInto(timeline.atForRestore(entry.time())));
        return timeline;
    }

    @Override
    protected <V extends WakeUps.Sleeper> WakeUps<V> wakeUpsOf(KeyTable<?, V> table) {
        WakeUps<V> made = specializer.<WakeUps<V>>copyOf(HeapWakeUps.class).create(table);
        wakeUps.add(made);
        return made;
    }

    @SuppressWarnings("unchecked")
    private <K, V> HeapTable<K, V> newTable(TypeInformation<K> keyType) {
        if (pattern == null) {
            pattern = specializer
                    .<HeapTable<K, V>>copyOf(HeapKeyTable.class)
                    .create(keyType.getTypeClass(), keyType.createKeyEquivalence(), config.serializerFor(keyType), 0);
        }
        return (HeapTable<K, V>) pattern.emptyLike(0);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <K> KeyedStates<K> keyedStates(TypeInformation<K> keyType) {
        admit(keyType);
        if (keyedStates == null) {
            rows = newTable(keyType);
            rowKeyType = keyType;
            StateRegistry registry = new StateRegistry(context, this);
            keyedStates = specializer
                    .<KeyedStates<K>>copyOf(HeapKeyedStates.class)
                    .create(keyType.getTypeClass(), config.serializerFor(keyType), rows, registry);
        }
        return (KeyedStates<K>) keyedStates;
    }

    @Override
    public @Nullable KeyedStateStore keyedStateStore() {
        return keyedStates;
    }

    @Override
    public void readAhead(long[] keyTags, int count) {
        if (rows != null) {
            rows.readAhead(keyTags, count);
        }
        for (int i = 0; i < tables.size(); i++) {
            tables.get(i).readAhead(keyTags, count);
        }
        for (int i = 0; i < timelines.size(); i++) {
            timelines.get(i).readAhead(keyTags, count);
        }
    }

    @Override
    public boolean hasTables() {
        return !tables.isEmpty() || !timelines.isEmpty();
    }

    @Override
    public void clearKeys() {
        leaveKeys();
        for (int i = 0; i < wakeUps.size(); i++) {
            while (wakeUps.get(i).isDue(Long.MAX_VALUE)) {
                wakeUps.get(i).takeEarliest();
            }
        }
        for (int i = 0; i < tables.size(); i++) {
            tables.get(i).clear();
        }
        for (int i = 0; i < timelines.size(); i++) {
            timelines.get(i).clear();
        }
        if (keyedStates != null && rows != null) {
            keyedStates.clearKey();
            rows.clear();
        }
    }
}
