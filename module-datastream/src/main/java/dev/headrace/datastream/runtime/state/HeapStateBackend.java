package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.runtime.core.Mailbox;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.snapshot.OperatorSnapshot;
import dev.headrace.datastream.runtime.snapshot.SnapshotRequest;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.state.OperatorStateStore;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Keeps state as objects on the heap. */
public final class HeapStateBackend implements StateBackend {
    private final ExecutionConfig config;
    private final Mailbox mailbox;
    private final Specializer specializer;
    // A fixed seed: the order in which a window's keys fire is then the same on every run.
    private final SplittableRandom tableSeeds;
    // All the operator's tables are of one copy of the class, so that code that reaches several still inlines.
    private @Nullable HeapTable<?, ?> pattern;
    private final List<HeapTable<?, ?>> tables = new ArrayList<>();
    private final List<HeapTimeline<?, ?>> timelines = new ArrayList<>();
    private final List<WakeUps<?>> wakeUps = new ArrayList<>();
    private @Nullable KeyedStates<?> keyedStates;
    private @Nullable HeapTable<?, ?> rows;
    private @Nullable WindowStates windowStates;
    private @Nullable OperatorStateStore operatorStates;

    public HeapStateBackend(BackendContext context) {
        config = context.config();
        mailbox = context.mailbox();
        specializer = context.specializer();
        // Operators that feed one another need different seeds.
        tableSeeds = new SplittableRandom(context.operatorId());
    }

    @Override
    public OperatorSnapshot snapshot(SnapshotRequest request) {
        throw new UnsupportedOperationException("State on the heap cannot be written yet.");
    }

    @Override
    public <K, V> KeyTable<K, V> table(String name, TypeInformation<K> keyType, StateShape values) {
        HeapTable<K, V> table = newTable(keyType);
        tables.add(table);
        return table;
    }

    @Override
    public <K, V> Timeline<K, V> timeline(String name, TypeInformation<K> keyType, StateShape values) {
        HeapTable<Long, HeapTable<K, V>> tableByTime = new HeapKeyTable<>(
                Long.class, Types.LONG.createKeyEquivalence(), Types.LONG.createSerializer(), tableSeeds.nextLong(), 0);
        HeapTimeline<K, V> timeline = new HeapTimeline<>(newTable(keyType), tableByTime, tableSeeds);
        timelines.add(timeline);
        return timeline;
    }

    @Override
    public <V> WakeUps<V> wakeUps(KeyTable<?, V> table) {
        WakeUps<V> made = specializer.<WakeUps<V>>copyOf(HeapWakeUps.class).create(table);
        wakeUps.add(made);
        return made;
    }

    @SuppressWarnings("unchecked")
    private <K, V> HeapTable<K, V> newTable(TypeInformation<K> keyType) {
        if (pattern == null) {
            pattern = specializer
                    .<HeapTable<K, V>>copyOf(HeapKeyTable.class)
                    .create(
                            keyType.getTypeClass(),
                            keyType.createKeyEquivalence(),
                            config.serializerFor(keyType),
                            0L,
                            0);
        }
        return (HeapTable<K, V>) pattern.emptyLike(tableSeeds.nextLong(), 0);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <K> KeyedStates<K> keyedStates(TypeInformation<K> keyType) {
        if (keyedStates == null) {
            rows = newTable(keyType);
            keyedStates = specializer
                    .<KeyedStates<K>>copyOf(HeapKeyedStates.class)
                    .create(keyType.getTypeClass(), config.serializerFor(keyType), rows, newRegistry(), mailbox);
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
            windowStates = new WindowStates(newRegistry());
        }
        return windowStates;
    }

    @Override
    public OperatorStateStore operatorStates() {
        if (operatorStates == null) {
            operatorStates = new HeapOperatorStates();
        }
        return operatorStates;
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

    private StateRegistry newRegistry() {
        return new StateRegistry(config, mailbox, specializer);
    }
}
