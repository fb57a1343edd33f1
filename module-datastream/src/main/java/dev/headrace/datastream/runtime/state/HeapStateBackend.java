package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Keeps state as objects on the heap. */
public final class HeapStateBackend implements StateBackend {
    private final ExecutionConfig config;
    private final Specializer specializer;
    // A fixed seed: the order in which a window's keys fire is then the same on every run.
    private final SplittableRandom tableSeeds;

    /** Operators that feed one another need different seeds. */
    public HeapStateBackend(ExecutionConfig config, Specializer specializer, long seed) {
        this.config = config;
        this.specializer = specializer;
        tableSeeds = new SplittableRandom(seed);
    }

    @Override
    public <K, V> KeyTable<K, V> table(TypeInformation<K> keyType) {
        return this.<K, V>tables(keyType).get();
    }

    @Override
    public <K, V> Timeline<K, V> timeline(TypeInformation<K> keyType) {
        return new HeapTimeline<>(tables(keyType));
    }

    private <K, V> Supplier<KeyTable<K, V>> tables(TypeInformation<K> keyType) {
        Specializer.Factory<KeyTable<K, V>> factory = specializer.copyOf(HeapKeyTable.class);
        KeyEquivalence<K> equivalence = keyType.createKeyEquivalence();
        TypeSerializer<K> serializer = config.serializerFor(keyType);
        return () -> factory.create(keyType.getTypeClass(), equivalence, serializer, tableSeeds.nextLong());
    }

    private static final class HeapTimeline<K, V> implements Timeline<K, V> {
        private final NavigableMap<Long, KeyTable<K, V>> tableByTime = new TreeMap<>();
        private final Supplier<KeyTable<K, V>> tables;

        HeapTimeline(Supplier<KeyTable<K, V>> tables) {
            this.tables = tables;
        }

        @Override
        public KeyTable<K, V> at(long time) {
            KeyTable<K, V> table = tableByTime.get(time);
            if (table == null) {
                table = tables.get();
                tableByTime.put(time, table);
            }
            return table;
        }

        @Override
        public boolean isEmpty() {
            return tableByTime.isEmpty();
        }

        @Override
        public long earliest() {
            return tableByTime.firstKey();
        }

        @Override
        public void drop(long time) {
            tableByTime.remove(time);
        }
    }
}
