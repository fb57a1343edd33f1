package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.backend.handles.Expiry;
import dev.headrace.datastream.spi.backend.handles.PlainMapState;
import dev.headrace.datastream.spi.backend.handles.SerializedSlots;
import dev.headrace.datastream.spi.backend.handles.StateRegistry;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.state.KeyedStateFunction;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.rocksdb.store.Scan;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The current key, and a table for each piece of the functions' state, so that one is never read for another's sake. */
@SuppressWarnings("unchecked")
final class RocksKeyedStates<K> implements KeyedStates<K>, SerializedSlots, StateRegistry.Listener {
    private final BackendContext context;
    private final TypeInformation<K> keyType;
    private final TypeSerializer<K> keySerializer;
    private final RocksStateBackend backend;
    private final StateRegistry registry;
    private final List<@Nullable KeyedSlot> slots = new ArrayList<>();
    private @Nullable K key;
    private long keyChanges;

    RocksKeyedStates(BackendContext context, TypeInformation<K> keyType, RocksStateBackend backend) {
        this.context = context;
        this.keyType = keyType;
        keySerializer = context.config().serializerFor(keyType);
        this.backend = backend;
        registry = new StateRegistry(context, this);
    }

    TypeInformation<K> keyType() {
        return keyType;
    }

    long keyChanges() {
        return keyChanges;
    }

    @Override
    public void setKey(K newKey) {
        key = keySerializer.copy(newKey);
        keyChanges++;
    }

    @Override
    public void setLongKey(long newKey) {
        setKey((K) (Long) newKey);
    }

    @Override
    public void clearKey() {
        key = null;
        keyChanges++;
    }

    @Override
    public K key() {
        if (key == null) {
            throw KeyedStates.noKey();
        }
        return key;
    }

    @Override
    public <V> @Nullable V seekIn(KeyTable<K, V> table) {
        return table.seek(key());
    }

    @Override
    public void seekIn(EntryTable<K, ?> table) {
        table.seek(key());
    }

    @Override
    public <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) {
        return registry.handle(descriptor, this);
    }

    @Override
    public void described(StateDescriptor<?, ?> descriptor, int index, @Nullable Expiry expiry) {
        if (descriptor instanceof MapStateDescriptor) {
            RocksMapState.checkKeys(
                    descriptor.getName(), descriptor.getStoredTypes().get(0));
        }
        Piece piece = backend.piece(StateFormat.ofKeyed(context, keyType, descriptor));
        KeyedSlot made = KeyedSlot.of(piece, (RocksKeyedStates<Object>) this);
        backend.restore(piece.format, made);
        made.cursor.release();
        while (slots.size() <= index) {
            slots.add(null);
        }
        slots.set(index, made);
        if (expiry != null) {
            backend.sweep(piece.format, expiry, new DiskSweep(piece, made.cursor.table()), made);
        }
    }

    @SuppressWarnings("NullAway") // A slot has no handle before it is described.
    private KeyedSlot slot(int index) {
        return slots.get(index);
    }

    @Override
    public @Nullable Object get(int slot) {
        return ((ValueSlot) slot(slot)).get();
    }

    @Override
    public void set(int slot, @Nullable Object value) {
        ((ValueSlot) slot(slot)).set(value);
    }

    @Override
    public <T> ListState<T> listIn(int slot) {
        return (ListState<T>) slot(slot);
    }

    @Override
    public <UK, UV> PlainMapState<UK, UV> mapIn(int slot) {
        return (PlainMapState<UK, UV>) ((MapSlot) slot(slot)).state;
    }

    @Override
    public <S extends State> void forEachKey(StateDescriptor<S, ?> descriptor, KeyedStateFunction<K, S> function)
            throws Exception {
        S handle = getPartitionedState(descriptor);
        KeyedCursor<Object, Object> cursor = slot(registry.slotOf(descriptor)).cursor;
        Scan scan = cursor.table().scan();
        while (cursor.table().advance(scan) != null) {
            K next = (K) cursor.table().currentKey();
            setKey(next);
            cursor.follow();
            function.process(next, handle);
        }
        clearKey();
    }

    void clear() {
        clearKey();
        for (KeyedSlot slot : slots) {
            if (slot != null) {
                slot.cursor.table().clear();
            }
        }
    }
}
