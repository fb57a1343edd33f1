package dev.headrace.datastream.runtime.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.core.Mailbox;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.snapshot.KeyedPart;
import dev.headrace.datastream.runtime.snapshot.ListPart;
import dev.headrace.datastream.runtime.snapshot.OperatorSnapshot;
import dev.headrace.datastream.runtime.snapshot.RestoredState;
import dev.headrace.datastream.runtime.snapshot.SnapshotRequest;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps state as objects on the heap. */
public final class HeapStateBackend implements StateBackend, StateRegistry.Listener {
    private final BackendContext context;
    private final ExecutionConfig config;
    private final Mailbox mailbox;
    private final Specializer specializer;

    // All the operator's tables are of one copy of the class, so that code that reaches several still inlines.
    private @Nullable HeapTable<?, ?> pattern;
    private final List<HeapTable<?, ?>> tables = new ArrayList<>();
    private final List<HeapTimeline<?, ?>> timelines = new ArrayList<>();
    private final List<WakeUps<?>> wakeUps = new ArrayList<>();
    private @Nullable KeyedStates<?> keyedStates;
    private @Nullable HeapTable<?, ?> rows;
    private @Nullable WindowStates windowStates;
    private @Nullable TypeInformation<?> rowKeyType;
    private @Nullable OperatorStates operatorStates;
    private final List<HeapPiece> pieces = new ArrayList<>();
    private final @Nullable RestoredKeyedState restored;

    public HeapStateBackend(BackendContext context) {
        this.context = context;
        config = context.config();
        restored = context.restored() == null ? null : new RestoredKeyedState(context);
        mailbox = context.mailbox();
        specializer = context.specializer();
    }

    private void add(HeapPiece piece) {
        try {
            if (restored != null) {
                piece.restore(restored);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        pieces.add(piece);
    }

    @Override
    public void described(StateDescriptor<?, ?> descriptor, int slot) {
        StateFormat format = StateFormat.ofKeyed(context, rowKeyType, descriptor);
        add(new HeapPiece.Slot(format, descriptor, requireNonNull(rows), slot));
    }

    @Override
    public void opened() throws IOException {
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
            return part.seal(piece.format.header());
        } catch (InvalidTypesException e) {
            throw piece.format.unstorable(e);
        }
    }

    @Override
    public void close() {
        if (restored != null) {
            restored.close();
        }
    }

    @Override
    public <K, V> KeyTable<K, V> table(String name, TypeInformation<K> keyType, StateShape values) {
        HeapTable<K, V> table = newTable(keyType);
        tables.add(table);
        add(new HeapPiece.Table(StateFormat.ofTable(context, name, keyType, values), table));
        return table;
    }

    @Override
    public <K, V> Timeline<K, V> timeline(String name, TypeInformation<K> keyType, StateShape values) {
        HeapTable<Long, HeapTable<K, V>> tableByTime =
                new HeapKeyTable<>(Long.class, Types.LONG.createKeyEquivalence(), Types.LONG.createSerializer(), 0);
        HeapTimeline<K, V> timeline = new HeapTimeline<>(newTable(keyType), tableByTime);
        timelines.add(timeline);
        add(new HeapPiece.Times(StateFormat.ofTimeline(context, name, keyType, values), timeline));
        return timeline;
    }

    @Override
    public <V extends WakeUps.Sleeper> WakeUps<V> wakeUps(KeyTable<?, V> table) {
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
        if (keyedStates == null) {
            rows = newTable(keyType);
            rowKeyType = keyType;
            StateRegistry registry = new StateRegistry(context, this);
            keyedStates = specializer
                    .<KeyedStates<K>>copyOf(HeapKeyedStates.class)
                    .create(keyType.getTypeClass(), config.serializerFor(keyType), rows, registry, mailbox);
        }
        return (KeyedStates<K>) keyedStates;
    }

    @Override
    public @Nullable KeyedStateStore keyedStateStore() {
        return keyedStates;
    }

    @Override
    public WindowStates windowStates() {
        if (windowStates == null) {
            windowStates = new WindowStates(context);
        }
        return windowStates;
    }

    @Override
    public OperatorStates operatorStates() {
        if (operatorStates == null) {
            operatorStates = new OperatorStates(context);
        }
        return operatorStates;
    }

    @Override
    public Marks marks() {
        return operatorStates().marks();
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
