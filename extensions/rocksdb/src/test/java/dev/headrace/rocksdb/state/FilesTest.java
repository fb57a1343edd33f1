package dev.headrace.rocksdb.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.conformance.Saved;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.state.IncompatibleStateException;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What is in the database's files, and what leaves them. */
class FilesTest {
    private static void put(Subtask subtask, long from, long to, long salt) {
        KeyTable<Long, Long> table = subtask.backend.table("table", Types.LONG, StateShape.of(Types.LONG));
        for (long key = from; key < to; key++) {
            table.seek(key);
            table.set(key ^ salt);
        }
    }

    private static List<Saved.File> tableFiles(RestoredState state) {
        return Saved.filesOf(state).stream()
                .filter(file -> file.contentId() != null)
                .toList();
    }

    @Test
    void filesKeepTheirIdsThroughARestoreAndNewOnesNeverShareThem() throws Exception {
        RestoredState base;
        try (Subtask subtask = new Subtask(1 << 20)) {
            put(subtask, 0, 5000, 0);
            base = subtask.save(false);
            assertThat(tableFiles(subtask.save(false)))
                    .usingRecursiveComparison()
                    .isEqualTo(tableFiles(base));
        }
        List<Saved.File> added = new ArrayList<>();
        for (long salt = 1; salt <= 2; salt++) {
            try (Subtask subtask = new Subtask(1 << 20, 128, base)) {
                put(subtask, 0, 10, salt);
                List<Saved.File> files = tableFiles(subtask.save(false));
                assertThat(files)
                        .hasSize(2)
                        .first()
                        .usingRecursiveComparison()
                        .isEqualTo(tableFiles(base).get(0));
                added.add(files.get(1));
            }
        }
        assertThat(added.get(0).name()).isEqualTo(added.get(1).name());
        assertThat(added.get(0).contentId()).isNotEqualTo(added.get(1).contentId());
    }

    public static final class Fickle {
        static int salt;
        public int id;

        @Override
        public boolean equals(Object other) {
            return other instanceof Fickle key && key.id == id;
        }

        @Override
        public int hashCode() {
            return id + salt;
        }
    }

    @Test
    void keysWhoseHashCodeHasChangedAreRefusedRatherThanLost() throws Exception {
        TypeInformation<Fickle> type = TypeInformation.of(Fickle.class);
        RestoredState saved;
        try (Subtask subtask = new Subtask(0)) {
            KeyTable<Fickle, Long> table = subtask.backend.table("table", type, StateShape.of(Types.LONG));
            table.seek(new Fickle());
            table.set(1L);
            saved = subtask.save(false);
        }
        Fickle.salt++;
        try (Subtask subtask = new Subtask(0, 128, saved)) {
            assertThatThrownBy(() -> subtask.backend.table("table", type, StateShape.of(Types.LONG)))
                    .isInstanceOf(IncompatibleStateException.class)
                    .hasMessageContaining("another maximum parallelism");
        }
        try (Subtask subtask = new Subtask(0, 256, saved)) {
            assertThat(subtask.backend
                            .table("table", type, StateShape.of(Types.LONG))
                            .seek(new Fickle()))
                    .isEqualTo(1L);
        }
    }

    private static <D extends StateDescriptor<?, ?>> D expiring(D descriptor, StateTtlConfig.UpdateType renewal) {
        descriptor.enableTimeToLive(StateTtlConfig.newBuilder(Duration.ofSeconds(10))
                .setUpdateType(renewal)
                .build());
        return descriptor;
    }

    @Test
    void expiredElementsLeaveAndThoseThatAreReadLiveOn() throws Exception {
        StateTtlConfig.UpdateType renewal = StateTtlConfig.UpdateType.OnReadAndWrite;
        try (Subtask subtask = new Subtask(2000)) {
            KeyedStates<Long> keys = subtask.backend.keyedStates(Types.LONG);
            ValueState<Long> value = keys.getState(expiring(new ValueStateDescriptor<>("value", Types.LONG), renewal));
            ListState<Long> list = keys.getListState(expiring(new ListStateDescriptor<>("list", Types.LONG), renewal));
            MapState<Long, Long> map =
                    keys.getMapState(expiring(new MapStateDescriptor<>("map", Types.LONG, Types.LONG), renewal));
            for (long key = 0; key < 4; key++) {
                keys.setKey(key);
                value.update(key);
                for (long element = 0; element < (key % 2 == 0 ? 2 : 200); element++) {
                    list.add(element);
                    map.put(element, key);
                }
            }
            subtask.pass(8000);
            keys.setKey(0L);
            assertThat(list.get()).hasSize(2);
            assertThat(map.values()).hasSize(2);
            keys.setKey(1L);
            assertThat(value.value()).isEqualTo(1);
            assertThat(map.get(7L)).isEqualTo(1);
            list.add(-1L);
            subtask.pass(9000);

            // A list and a small map of key 0; a value, a list and a large map with one entry of key 1.
            assertThat(subtask.entriesOnDisk()).isEqualTo(6);
            assertThat(value.value()).isEqualTo(1);
            assertThat(map.keys()).containsExactly(7L);
            assertThat(list.get()).containsExactly(-1L);
            subtask.pass(20_000);
            assertThat(subtask.entriesOnDisk()).isZero();
        }
    }

    @Test
    void theFilesOfAnIdleJobShrinkWhenItsStateExpires() throws Exception {
        try (Subtask subtask = new Subtask(1 << 20)) {
            KeyedStates<Long> keys = subtask.backend.keyedStates(Types.LONG);
            ValueState<long[]> value = keys.getState(expiring(
                    new ValueStateDescriptor<>("value", long[].class), StateTtlConfig.UpdateType.OnCreateAndWrite));
            Random random = new Random(3);
            for (long key = 0; key < 20_000; key++) {
                keys.setKey(key);
                value.update(LongStream.generate(random::nextLong).limit(20).toArray());
            }
            subtask.snapshot(false).close();
            assertThat(subtask.bytesOfTableFiles()).isGreaterThan(3_000_000);
            subtask.pass(25_000);
            // RocksDB compacts on threads of its own. If it never does, the test's time runs out.
            while (subtask.bytesOfTableFiles() > 500_000) {
                Thread.sleep(10);
            }
        }
    }

    @Test
    void aSweepGetsRoundInRunsThatAreEachTooShortForIt() throws Exception {
        StateShape month = StateShape.of(Types.LONG).expiringAfter(Duration.ofDays(30));
        long day = Duration.ofDays(1).toMillis();
        RestoredState saved;
        try (Subtask subtask = new Subtask(1 << 20)) {
            KeyTable<Long, Long> table = subtask.backend.table("table", Types.LONG, month);
            for (long key = 0; key < 1500; key++) {
                // The keys that the sweep comes to first live on.
                subtask.clock.advanceTo(key < 1000 ? 20 * day : 0);
                table.seek(key);
                table.set(key);
            }
            saved = subtask.save(false);
        }
        List<Long> entries = new ArrayList<>();
        for (int run = 0; run < 10; run++) {
            try (Subtask subtask = new Subtask(1 << 20, 128, 31 * day + run * 1000L, saved)) {
                subtask.backend.table("table", Types.LONG, month);
                subtask.pass(75);
                saved = subtask.save(false);
                entries.add(subtask.entriesOnDisk());
            }
        }
        assertThat(entries).startsWith(1500L, 1500L).endsWith(1000L);
    }

    @Test
    void entriesLeaveNothingBehind() throws Exception {
        try (Subtask subtask = new Subtask(4000)) {
            TimeSortedTable<Long, List<Long>> table = subtask.backend.sortedByTime(
                    "table", Types.LONG, StateShape.of(Layouts.LIST, StateShape.of(Types.LONG)));
            for (Runnable emptying : List.<Runnable>of(table::clear, subtask.backend::clearKeys)) {
                table.seek(1L);
                for (long time = 0; time < 2000; time++) {
                    table.add(
                            time * 7919 % 2000, new ArrayList<>(Collections.nCopies(time % 100 == 0 ? 500 : 1, time)));
                }
                assertThat(subtask.entriesOnDisk()).isGreaterThan(50);
                emptying.run();
                assertThat(subtask.entriesOnDisk()).isZero();
            }
        }
    }
}
