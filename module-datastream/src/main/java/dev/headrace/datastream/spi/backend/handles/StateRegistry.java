package dev.headrace.datastream.spi.backend.handles;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.state.AggregatingStateDescriptor;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.datastream.state.ValueStateDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each named piece of state a slot and a handle. All its handles are on the same {@link Slots}. */
public final class StateRegistry {
    private final ExecutionConfig config;
    private final Mailbox mailbox;
    private final Specializer specializer;
    private final Map<String, Entry> entryByName = new HashMap<>();
    private final Map<String, Integer> slotByName = new HashMap<>();
    private final Listener listener;
    private int width;

    /** Learns of each piece of state before its handle exists, and may refuse it. */
    public interface Listener {
        /** {@code expiry} is what the handle applies, or null without a time to live. */
        void described(StateDescriptor<?, ?> descriptor, int slot, @Nullable Expiry expiry);
    }

    public StateRegistry(BackendContext context, Listener listener) {
        config = context.config();
        mailbox = context.mailbox();
        specializer = context.specializer();
        this.listener = listener;
    }

    /** The slot of this name, which may not have been described yet. */
    public int reserve(String name) {
        Integer slot = slotByName.putIfAbsent(name, width);
        return slot == null ? width++ : slot;
    }

    public int width() {
        return width;
    }

    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    public <S extends State> S handle(StateDescriptor<S, ?> descriptor, Slots slots) {
        Entry entry = entryByName.get(descriptor.getName());
        if (entry == null) {
            int slot = reserve(descriptor.getName());
            StateTtlConfig ttl = descriptor.getTtlConfig();
            Expiry expiry = ttl.isEnabled() ? new Expiry(ttl, mailbox) : null;
            listener.described(descriptor, slot, expiry);
            entry = new Entry(descriptor, slot, newHandle(descriptor, slots, slot, expiry));
            entryByName.put(descriptor.getName(), entry);
        } else if (entry.descriptor() != descriptor) {
            requireCompatible(entry.descriptor(), descriptor);
        }
        return (S) entry.handle();
    }

    /** The state must have a handle. */
    public int slotOf(StateDescriptor<?, ?> descriptor) {
        return requireNonNull(entryByName.get(descriptor.getName())).slot();
    }

    public <K> List<K> keysWith(StateDescriptor<?, ?> descriptor, KeyTable<K, Object> rows) throws Exception {
        int slot = slotOf(descriptor);
        List<K> keys = new ArrayList<>();
        rows.forEach((key, row) -> {
            if (Rows.get(row, slot) != null) {
                keys.add(key);
            }
        });
        return keys;
    }

    public static void requireCompatible(StateDescriptor<?, ?> first, StateDescriptor<?, ?> second) {
        boolean compatible = (first.getClass().isInstance(second)
                        || second.getClass().isInstance(first))
                && first.getTtlConfig().isEnabled() == second.getTtlConfig().isEnabled();
        for (int i = 0; compatible && i < first.getStoredTypes().size(); i++) {
            compatible = !first.getStoredTypes()
                    .get(i)
                    .conflictsWith(second.getStoredTypes().get(i));
        }
        if (!compatible) {
            throw new IllegalStateException(
                    "One state is described both as " + first + " and as " + second + ". Give them different names.");
        }
    }

    private State newHandle(StateDescriptor<?, ?> descriptor, Slots slots, int slot, @Nullable Expiry expiry) {
        if (descriptor instanceof ListStateDescriptor<?>) {
            ListState<Stamped<Object>> list =
                    slots instanceof SerializedSlots bytes ? bytes.listIn(slot) : new HeapListState<>(slots, slot);
            return expiry == null ? list : new ExpiringListState<>(list, expiry);
        }
        if (descriptor instanceof MapStateDescriptor<?, ?>) {
            PlainMapState<Object, Stamped<Object>> map = slots instanceof SerializedSlots bytes
                    ? bytes.mapIn(slot)
                    : new HeapMapState<>(slots, slot, descriptor);
            return expiry == null ? map : new ExpiringMapState<>(map, expiry);
        }
        Slots values = expiry == null ? slots : new ExpiringSlots(slots, expiry);
        if (descriptor instanceof ReducingStateDescriptor<?> reducing) {
            return copyOf(HeapReducingState.class, values, slot, reducing.getReduceFunction());
        }
        if (descriptor instanceof AggregatingStateDescriptor<?, ?, ?> aggregating) {
            return copyOf(HeapAggregatingState.class, values, slot, aggregating.getAggregateFunction());
        }
        Object fallback = ((ValueStateDescriptor<?>) descriptor).getDefaultValue();
        StoredType<?> stored = descriptor.getStoredTypes().get(0);
        Class<?> numberClass = HeapNumberState.numberClassOf(descriptor);
        if (numberClass != null && !(slots instanceof SerializedSlots)) {
            return copyOf(HeapNumberState.class, values, slot, numberClass, fallback);
        }
        return copyOf(
                HeapValueState.class,
                values,
                slot,
                fallback,
                fallback == null ? null : stored.createSerializer(config));
    }

    private State copyOf(Class<?> template, @Nullable Object... arguments) {
        return specializer.<State>copyOf(template).create(arguments);
    }

    private record Entry(StateDescriptor<?, ?> descriptor, int slot, State handle) {}
}
