package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.state.BroadcastState;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.OperatorStateStore;
import dev.headrace.datastream.state.StateDescriptor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The lists and broadcast maps of one subtask. */
final class HeapOperatorStates implements OperatorStateStore {
    private final Map<String, Entry> lists = new LinkedHashMap<>();
    private final Map<String, Entry> maps = new LinkedHashMap<>();

    @Override
    public <S> ListState<S> getListState(ListStateDescriptor<S> descriptor) {
        return new HeapListState<>(entry(lists, descriptor, false), 0);
    }

    @Override
    public <S> ListState<S> getUnionListState(ListStateDescriptor<S> descriptor) {
        return new HeapListState<>(entry(lists, descriptor, true), 0);
    }

    @Override
    public <K, V> BroadcastState<K, V> getBroadcastState(MapStateDescriptor<K, V> descriptor) {
        return new HeapMapState<>(entry(maps, descriptor, false), 0);
    }

    private static Entry entry(Map<String, Entry> entries, StateDescriptor<?, ?> descriptor, boolean union) {
        if (descriptor.getTtlConfig().isEnabled()) {
            throw new IllegalArgumentException(
                    descriptor
                            + " is not keyed state, so it would never expire. Leave out enableTimeToLive, and remove old entries yourself.");
        }
        Entry entry = entries.computeIfAbsent(descriptor.getName(), absent -> new Entry(descriptor, union));
        StateRegistry.requireCompatible(entry.descriptor, descriptor);
        if (entry.union != union) {
            throw new IllegalStateException("The state \"" + descriptor.getName()
                    + "\" is asked for both as a list and as a union list. Give them different names.");
        }
        return entry;
    }

    @Override
    public Set<String> getRegisteredStateNames() {
        return Collections.unmodifiableSet(lists.keySet());
    }

    @Override
    public Set<String> getRegisteredBroadcastStateNames() {
        return Collections.unmodifiableSet(maps.keySet());
    }

    /** One piece of state, as the only slot of its own. */
    private static final class Entry implements Slots {
        final StateDescriptor<?, ?> descriptor;
        final boolean union;
        private @Nullable Object contents;

        Entry(StateDescriptor<?, ?> descriptor, boolean union) {
            this.descriptor = descriptor;
            this.union = union;
        }

        @Override
        public @Nullable Object get(int slot) {
            return contents;
        }

        @Override
        public void set(int slot, @Nullable Object value) {
            contents = value;
        }
    }
}
