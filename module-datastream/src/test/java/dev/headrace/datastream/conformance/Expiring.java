package dev.headrace.datastream.conformance;

import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.time.Duration;

/** One piece of state with a time to live, of any kind, whose values can be counted whether or not they have expired. */
enum Expiring {
    VALUE_STATE,
    LIST_STATE,
    MAP_STATE,
    TABLE,
    MULTIMAP,
    SORTED;

    interface Piece {
        /** Adds a value. A kind that has one value for a key ignores the key, and takes the serial for it. */
        void add(long key, long serial) throws Exception;

        /** The values that are held, expired or not. To be called last, since it sets the clock back. */
        long held() throws Exception;
    }

    private interface Adder {
        void add(long key, long serial) throws Exception;
    }

    private interface Counter {
        /** Of one key. */
        long count(long key) throws Exception;
    }

    /** Keys and serials are below {@code limit}. */
    Piece in(LoneBackend subtask, Duration timeToLive, long limit) {
        StateBackend backend = subtask.backend;
        KeyedStates<Long> keys = backend.keyedStates(Types.LONG);
        StateShape values = StateShape.of(Types.LONG).expiringAfter(timeToLive);
        return switch (this) {
            case VALUE_STATE -> {
                ValueState<Long> value =
                        keys.getState(expiring(new ValueStateDescriptor<>("state", Types.LONG), timeToLive));
                yield piece(
                        subtask,
                        limit,
                        (key, serial) -> {
                            keys.setKey(serial);
                            value.update(serial);
                        },
                        key -> value.value() == null ? 0 : 1);
            }
            case LIST_STATE -> {
                ListState<Long> list =
                        keys.getListState(expiring(new ListStateDescriptor<>("state", Types.LONG), timeToLive));
                yield piece(
                        subtask,
                        limit,
                        (key, serial) -> list.add(serial),
                        key -> Processed.listOf(list.get()).size());
            }
            case MAP_STATE -> {
                MapState<Long, Long> map = keys.getMapState(
                        expiring(new MapStateDescriptor<>("state", Types.LONG, Types.LONG), timeToLive));
                yield piece(
                        subtask,
                        limit,
                        (key, serial) -> map.put(serial, serial),
                        key -> Processed.listOf(map.keys()).size());
            }
            case TABLE -> {
                KeyTable<Long, Long> table = backend.table("state", Types.LONG, values);
                yield piece(
                        subtask,
                        limit,
                        (key, serial) -> {
                            table.seek(serial);
                            table.set(serial);
                        },
                        key -> table.seek(key) == null ? 0 : 1);
            }
            case MULTIMAP -> {
                Multimap<Long, Long, Long> table =
                        backend.multimap("state", Types.LONG, StoredType.of(Types.LONG), values);
                yield piece(
                        subtask,
                        limit,
                        (key, serial) -> {
                            table.seek(key);
                            table.put(serial, serial);
                        },
                        key -> count(table, key));
            }
            case SORTED -> {
                TimeSortedTable<Long, Long> table = backend.sortedByTime("state", Types.LONG, values);
                yield piece(
                        subtask,
                        limit,
                        (key, serial) -> {
                            table.seek(key);
                            table.add(-serial, serial);
                        },
                        key -> count(table, key));
            }
        };
    }

    private static <D extends StateDescriptor<?, ?>> D expiring(D descriptor, Duration timeToLive) {
        descriptor.enableTimeToLive(StateTtlConfig.newBuilder(timeToLive).build());
        return descriptor;
    }

    private static long count(EntryTable<Long, ?> table, long key) {
        long count = 0;
        table.seek(key);
        for (boolean more = table.first(); more; more = table.next()) {
            count++;
        }
        return count;
    }

    private static Piece piece(LoneBackend subtask, long limit, Adder adder, Counter counter) {
        KeyedStates<Long> keys = subtask.backend.keyedStates(Types.LONG);
        return new Piece() {
            @Override
            public void add(long key, long serial) throws Exception {
                keys.setKey(key);
                adder.add(key, serial);
            }

            @Override
            public long held() throws Exception {
                subtask.clock.advanceTo(-1);
                long held = 0;
                for (long key = 0; key < limit; key++) {
                    keys.setKey(key);
                    held += counter.count(key);
                }
                return held;
            }
        };
    }
}
