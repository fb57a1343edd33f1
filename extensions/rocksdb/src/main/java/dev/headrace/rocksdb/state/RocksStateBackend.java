package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.snapshot.ListPart;
import dev.headrace.datastream.runtime.snapshot.OperatorSnapshot;
import dev.headrace.datastream.runtime.snapshot.RestoredState;
import dev.headrace.datastream.runtime.snapshot.SnapshotRequest;
import dev.headrace.datastream.runtime.state.BackendContext;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.KeyedStates;
import dev.headrace.datastream.runtime.state.Layouts;
import dev.headrace.datastream.runtime.state.Marks;
import dev.headrace.datastream.runtime.state.OperatorStates;
import dev.headrace.datastream.runtime.state.RestoredEntries;
import dev.headrace.datastream.runtime.state.StateBackend;
import dev.headrace.datastream.runtime.state.StateFormat;
import dev.headrace.datastream.runtime.state.StateShape;
import dev.headrace.datastream.runtime.state.Timeline;
import dev.headrace.datastream.runtime.state.WakeUps;
import dev.headrace.datastream.runtime.state.WindowStates;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.rocksdb.store.Range;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps keyed state, windows and timers in RocksDB. An operator that has none of them opens no database. */
final class RocksStateBackend implements StateBackend {
    private final BackendContext context;
    private final Map<KeyTable<?, ?>, Piece> pieceByTable = new HashMap<>();
    private final List<Runnable> clearers = new ArrayList<>();
    private @Nullable Store store;
    private @Nullable RocksKeyedStates<?> keyedStates;
    private @Nullable WindowStates windowStates;
    private @Nullable OperatorStates operatorStates;
    private boolean opened;

    /** Fills a new piece with what was restored. */
    @FunctionalInterface
    interface PieceUser<T> {
        T use(Piece piece, UnclaimedState restored) throws IOException;
    }

    RocksStateBackend(BackendContext context) {
        this.context = context;
    }

    private Store store() throws IOException {
        if (store == null) {
            store = new Store(context);
            store.findRestoredState();
        }
        return store;
    }

    <T> T withPiece(StateFormat format, PieceUser<T> user) {
        try {
            return user.use(store().piece(format), store().unclaimed);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public <K, V> KeyTable<K, V> table(String name, TypeInformation<K> keyType, StateShape values) {
        return withPiece(StateFormat.ofTable(context, name, keyType, values), (piece, restored) -> {
            RocksTable<K, V> table = new RocksTable<>(tablesOf(piece));
            restored.claim(piece.format, entry -> restore(table, entry));
            pieceByTable.put(table, piece);
            clearers.add(table::clear);
            return table;
        });
    }

    @Override
    public <K, V> Timeline<K, V> timeline(String name, TypeInformation<K> keyType, StateShape values) {
        return withPiece(StateFormat.ofTimeline(context, name, keyType, values), (piece, restored) -> {
            RocksTimeline<K, V> timeline = new RocksTimeline<>(tablesOf(piece));
            restored.claim(piece.format, entry -> restore(timeline.at(entry.time()), entry));
            clearers.add(timeline::clear);
            return timeline;
        });
    }

    private static <K> RocksTable.Family<K> tablesOf(Piece piece) {
        return piece.family(
                piece.range,
                piece.format.withLists(PagingCodec.layout(piece.cells)).codec(0));
    }

    @SuppressWarnings("unchecked")
    private static <K, V> void restore(RocksTable<K, V> table, RestoredEntries entry) throws IOException {
        if (table.seek((K) entry.key()) != null) {
            entry.requireSameKey();
        }
        table.set((V) entry.reading().parts().get(0).read(entry.value()));
        Layouts.requireEnd(entry.value());
    }

    @Override
    @SuppressWarnings("unchecked")
    public <V extends WakeUps.Sleeper> WakeUps<V> wakeUps(KeyTable<?, V> table) {
        Piece piece = requireNonNull(pieceByTable.get(table));
        Range adopted = piece.wakeUps;
        piece.wakeUps = adopted == null ? piece.cells.newRange() : adopted;
        RocksWakeUps<Object, V> wakeUps = new RocksWakeUps<>(
                (RocksTable<Object, V>) table, new RocksTimeline<>(piece.family(piece.wakeUps, RocksWakeUps.COUNT)));
        if (adopted == null) {
            wakeUps.addSleepers();
        }
        clearers.add(wakeUps::clear);
        return wakeUps;
    }

    @Override
    @SuppressWarnings("unchecked")
    public <K> KeyedStates<K> keyedStates(TypeInformation<K> keyType) {
        if (keyedStates == null) {
            keyedStates = new RocksKeyedStates<>(context, keyType, this::withPiece);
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
    public void opened() throws IOException {
        RestoredState restored = context.restored();
        if (!opened
                && restored != null
                && !(restored.keyed().isEmpty() && restored.files().isEmpty())) {
            store().unclaimed.opened(keyedStates == null ? null : keyedStates.keyType());
        }
        opened = true;
    }

    @Override
    public boolean hasTables() {
        return !clearers.isEmpty();
    }

    @Override
    public void clearKeys() {
        clearers.forEach(Runnable::run);
        if (keyedStates != null) {
            keyedStates.clear();
        }
    }

    @Override
    public OperatorSnapshot snapshot(SnapshotRequest request) throws IOException {
        opened();
        List<ListPart> lists = operatorStates().snapshot();
        try {
            return store == null
                    ? new OperatorSnapshot(lists, List.of(), null, () -> {})
                    : store.snapshot(lists, request.portable());
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public void close() throws IOException {
        if (store != null) {
            store.close();
        }
    }
}
