package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.base.TableBackend;
import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.backend.tables.EntryNode;
import dev.headrace.datastream.spi.backend.tables.SortedEntries;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.state.StoredType;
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
final class RocksStateBackend extends TableBackend {
    private final Map<KeyTable<?, ?>, Piece> pieceByTable = new HashMap<>();
    private final List<Runnable> clearers = new ArrayList<>();
    private @Nullable Store store;
    private @Nullable RocksKeyedStates<?> keyedStates;

    RocksStateBackend(BackendContext context) {
        super(context, DiskSweep.PACE);
    }

    private Store store() throws IOException {
        if (store == null) {
            store = new Store(context);
            store.findRestoredState();
        }
        return store;
    }

    /** Whoever asks must then {@link #restore} the rest of the state. */
    Piece piece(StateFormat format) {
        try {
            return store().piece(format);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    protected void claim(StateFormat format, RestoredEntries.Visitor visitor) throws IOException {
        store().unclaimed.claim(format, visitor);
    }

    @Override
    protected <K, V> Plain<KeyTable<K, V>> plainTable(StateFormat format) {
        Piece piece = piece(format);
        RocksTable<K, V> table = tableOf(piece, piece.pagingCodec());
        clearers.add(table::clear);
        return new Plain<>(table, () -> new DiskSweep(piece, table));
    }

    private <K, V> RocksTable<K, V> tableOf(Piece piece, StateCodec<Object> values) {
        RocksTable<K, V> table = new RocksTable<>(piece.family(piece.range, values));
        pieceByTable.put(table, piece);
        return table;
    }

    @Override
    @SuppressWarnings("unchecked")
    protected <K, E, V> Plain<Multimap<K, E, V>> plainMultimap(StateFormat format, StoredType<E> entryKeyType) {
        RocksMapState.checkKeys(format.name(), entryKeyType);
        Plain<Forest<K>> plain = forest(format);
        StateBytes<E> entryKeys = new StateBytes<>(format.name(), (StateCodec<E>) format.codec(0));
        return new Plain<>(
                new RocksMultimap<>(
                        SortedEntries.<K, V>of(
                                context, plain.table().roots(), plain.table().nodes(), true),
                        entryKeys),
                plain.keys());
    }

    @Override
    protected <K> Plain<Forest<K>> forest(StateFormat format) {
        Piece piece = piece(format);
        piece.nodes = piece.nodes == null ? piece.cells.newRange() : piece.nodes;
        NodePages pages = new NodePages(piece.cells, piece.nodes, format.kind(), piece.pagingCodec());
        RocksTable<K, EntryNode> roots = tableOf(piece, pages);
        clearers.add(roots::clear);
        clearers.add(pages::clear);
        return new Plain<>(new Forest<>(roots, pages), () -> new DiskSweep(piece, roots));
    }

    @Override
    public <K, V> Timeline<K, V> timeline(String name, TypeInformation<K> keyType, StateShape values) {
        Piece piece = piece(admit(StateFormat.ofTimeline(context, name, keyType, values)));
        RocksTimeline<K, V> timeline = new RocksTimeline<>(piece.family(piece.range, piece.pagingCodec()));
        restore(piece.format, entry -> entry.putInto(timeline.at(entry.time())));
        clearers.add(timeline::clear);
        return timeline;
    }

    @Override
    @SuppressWarnings("unchecked")
    protected <V extends WakeUps.Sleeper> WakeUps<V> wakeUpsOf(KeyTable<?, V> table) {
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
        admit(keyType);
        if (keyedStates == null) {
            keyedStates = new RocksKeyedStates<>(context, keyType, this);
        }
        return (KeyedStates<K>) keyedStates;
    }

    @Override
    public @Nullable KeyedStateStore keyedStateStore() {
        return keyedStates;
    }

    @Override
    protected void settleUnclaimed() throws IOException {
        RestoredState restored = context.restored();
        if (restored != null && !(restored.keyed().isEmpty() && restored.files().isEmpty())) {
            store().unclaimed.opened(keyedStates == null ? null : keyedStates.keyType());
        }
    }

    @Override
    public boolean hasTables() {
        return !clearers.isEmpty();
    }

    @Override
    public void clearKeys() {
        leaveKeys();
        clearers.forEach(Runnable::run);
        if (keyedStates != null) {
            keyedStates.clear();
        }
    }

    @Override
    public OperatorSnapshot snapshot(SnapshotRequest request) throws IOException {
        opened();
        leaveKeys();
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
        super.close();
        if (store != null) {
            store.close();
        }
    }
}
