package dev.headrace.datastream.conformance;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** What every back end's tables must do, used as an operator uses them. */
public abstract class TableConformance {
    /** Multiplies the random runs. */
    static final int ROUNDS = Integer.getInteger("headrace.state.rounds", 1);

    private static final Duration MONTH = Duration.ofDays(30);
    private static final StateShape NUMBERS = StateShape.of(Types.LONG);

    protected abstract StateBackendFactory backend();

    private LoneBackend start(long now, RestoredState restored) throws IOException {
        return new LoneBackend(backend(), new Configuration(), 128, now, restored);
    }

    @Property(
            tries = 6,
            seed = "20270201",
            shrinking = ShrinkingMode.OFF,
            edgeCases = EdgeCasesMode.NONE,
            afterFailure = AfterFailureMode.RANDOM_SEED)
    public void entriesEqualTheirModelThroughExpiryAndRestores(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        for (int round = 0; round < ROUNDS; round++) {
            EntryModel model = new EntryModel(random);
            RestoredState saved = null;
            long now = 0;
            for (int run = 0; run < 4; run++) {
                boolean moves = saved != null && saved.files().isEmpty() && random.nextInt(3) == 0;
                try (LoneBackend subtask = new LoneBackend(
                        moves ? Restarts.HEAP : backend(),
                        new Configuration(),
                        random.nextInt(3) == 0 ? 7 : 128,
                        now,
                        saved)) {
                    model.attach(subtask);
                    model.change(random.nextInt(150));
                    saved = subtask.save(random.nextBoolean());
                    model.assertAllEqual();
                    now = subtask.clock.now();
                }
            }
        }
    }

    @Example
    public void oneKeyHoldsEntriesForSeveralLevelsOfNodes() throws Exception {
        int count = 70_000;
        RestoredState saved;
        try (LoneBackend subtask = start(0, null)) {
            TimeSortedTable<Long, Long> table = subtask.backend.sortedByTime("table", Types.LONG, NUMBERS);
            table.seek(1L);
            for (long serial = 0; serial < count; serial++) {
                // Ten runs that interleave.
                long time = serial % (count / 10) * 10 + serial / (count / 10);
                table.add(time, -time);
            }
            saved = subtask.save(true);
        }
        try (LoneBackend subtask = start(0, saved)) {
            TimeSortedTable<Long, Long> table = subtask.backend.sortedByTime("table", Types.LONG, NUMBERS);
            table.seek(1L);
            List<Long> values = new ArrayList<>();
            for (boolean more = table.floor(count / 2); more; more = table.previous()) {
                values.add(table.value());
                table.remove();
            }
            Collections.reverse(values);
            for (boolean more = table.first(); more; more = table.next()) {
                values.add(table.value());
                table.remove();
            }
            assertThat(values)
                    .isEqualTo(LongStream.range(0, count)
                            .map(time -> -time)
                            .boxed()
                            .toList());
            assertThat(table.last()).isFalse();
            assertThatThrownBy(table::value).hasMessageContaining("on no entry");
        }
    }

    /** A time to live of 200 ms, and 4,000 values that are alive at a time: all under one key, or a few under each. */
    @Example
    public void littleMoreThanTheLiveStateIsHeldAtAnySpeed() throws Exception {
        for (Expiring kind : Expiring.values()) {
            for (int perKey : new int[] {3, Integer.MAX_VALUE}) {
                try (LoneBackend subtask = start(0, null)) {
                    Expiring.Piece piece = kind.in(subtask, ofMillis(200), 20_000);
                    for (long serial = 0; serial < 20_000; serial++) {
                        piece.add(serial / perKey, serial);
                        subtask.pass(serial % 20 == 19 ? 1 : 0);
                    }
                    assertThat(piece.held()).as("%s, %d to a key", kind, perKey).isBetween(3_900L, 7_000L);
                }
            }
        }
    }

    @Example
    public void expiredStateGoesHoweverOftenTheJobRestarts() throws Exception {
        long week = Duration.ofDays(7).toMillis();
        for (Expiring kind : Expiring.values()) {
            RestoredState saved = null;
            for (long run = 0; run < 8; run++) {
                try (LoneBackend subtask = start(run * week, saved)) {
                    Expiring.Piece piece = kind.in(subtask, MONTH, 80);
                    for (long serial = 10 * run; serial < 10 * run + 10; serial++) {
                        piece.add(serial % 4, serial);
                    }
                    subtask.pass(1000);
                    saved = subtask.save(false);
                    assertThat(piece.held()).as("%s", kind).isEqualTo(10 * Math.min(run + 1, 5));
                }
            }
        }
    }

    @Example
    public void aSavepointLeavesOutWhatHasExpiredAndWasNotYetSwept() throws Exception {
        for (Expiring kind : Expiring.values()) {
            RestoredState saved = null;
            // No mail runs, and so no sweep.
            for (long run = 0; run < 3; run++) {
                try (LoneBackend subtask = start(run * MONTH.toMillis() * 3 / 5, saved)) {
                    Expiring.Piece piece = kind.in(subtask, MONTH, 0);
                    for (long serial = 500 * run; serial < 500 * run + 500; serial++) {
                        piece.add(serial % 100 == 0 ? serial : 1, serial);
                    }
                    saved = subtask.save(true);
                }
            }
            try (LoneBackend subtask = start(0, saved)) {
                assertThat(kind.in(subtask, MONTH, 1500).held()).as("%s", kind).isEqualTo(1000);
            }
        }
    }

    @Example
    public void aTablesValuesExpireUnlessTheyAreWrittenAndMayLoseTheirTimeToLive() throws Exception {
        RestoredState saved;
        try (LoneBackend subtask = start(0, null)) {
            KeyTable<Long, Long> table =
                    subtask.backend.table("table", Types.LONG, NUMBERS.expiringAfter(ofMillis(100)));
            for (long key : new long[] {1, 2, 3, 1}) {
                subtask.pass(30);
                table.seek(key);
                table.set(subtask.clock.now());
            }
            subtask.pass(39);
            assertThat(table.seek(2L)).isEqualTo(60);
            subtask.pass(1);
            Map<Long, Long> left = new HashMap<>();
            table.forEach(left::put);
            assertThat(left).isEqualTo(Map.of(1L, 120L, 3L, 90L));
            assertThat(table.seek(2L)).isNull();
            saved = subtask.save(false);
        }
        try (LoneBackend subtask = start(10_000, saved)) {
            assertThat(subtask.backend.table("table", Types.LONG, NUMBERS).seek(3L))
                    .isEqualTo(90L);
        }
    }

    private record Alarm(long wakeTime) implements WakeUps.Sleeper {
        static final StateLayout<Alarm> LAYOUT = Layouts.of(
                "alarm-1",
                (alarm, parts, target) -> target.writeLong(alarm.wakeTime),
                (parts, source) -> new Alarm(source.readLong()));
    }

    @Example
    public void wakeUpsThatNoLongerCountDoNotPileUp() throws Exception {
        try (LoneBackend subtask = start(0, null)) {
            KeyTable<Long, Alarm> alarms = subtask.backend.table("alarms", Types.LONG, StateShape.of(Alarm.LAYOUT));
            WakeUps<Alarm> wakeUps = subtask.backend.wakeUps(alarms);
            for (long time = 0; time < 6000; time++) {
                alarms.seek(time % 10);
                alarms.set(new Alarm(time));
                wakeUps.add(time);
                assertThat(alarms.currentKey()).isEqualTo(time % 10);
            }
            List<Long> counted = new ArrayList<>();
            int all = 0;
            for (; wakeUps.isDue(Long.MAX_VALUE); all++) {
                long time = wakeUps.earliest();
                if (wakeUps.takeEarliest().wakeTime() == time) {
                    counted.add(time);
                }
            }
            assertThat(counted).isEqualTo(LongStream.range(5990, 6000).boxed().toList());
            assertThat(all).isLessThan(1100);
        }
    }

    /** Going through all keys for each would take four million steps in each of the four. */
    @Example
    public void keysThatShareAHashCodeTakeLinearWork() throws Exception {
        int count = 3000;
        RestoredState saved = null;
        for (int run = 0; run < 3; run++) {
            Clash.WORK.set(0);
            try (LoneBackend subtask = start(0, saved)) {
                KeyedStates<Clash> keys = subtask.backend.keyedStates(Clash.TYPE);
                ValueState<Integer> value = keys.getState(new ValueStateDescriptor<>("value", Types.INT));
                MapState<Clash, Integer> map = keys.getMapState(new MapStateDescriptor<>("map", Clash.TYPE, Types.INT));
                KeyTable<Clash, Integer> timed = subtask.backend
                        .<Clash, Integer>timeline("timed", Clash.TYPE, StateShape.of(Types.INT))
                        .at(5);
                Multimap<Clash, Clash, Integer> multimap = subtask.backend.multimap(
                        "multimap", Clash.TYPE, StoredType.of(Clash.TYPE), StateShape.of(Types.INT));
                for (int id = 0; id < count; id++) {
                    Clash key = new Clash(id);
                    Integer before = run == 0 || (id + run) % 3 == 1 ? null : Integer.valueOf(run - 1);
                    Integer after = (id + run) % 3 == 0 ? null : Integer.valueOf(run);
                    keys.setKey(key);
                    assertThat(value.value()).isEqualTo(before);
                    value.update(after);
                    assertThat(timed.seek(key)).isEqualTo(before);
                    timed.set(after);
                    keys.setKey(new Clash(0));
                    assertThat(map.get(key)).isEqualTo(before);
                    map.put(key, after);
                    keys.seekIn(multimap);
                    assertThat(multimap.find(key)).isEqualTo(run > 0);
                    multimap.put(key, run);
                }
                saved = subtask.save(run == 1);
            }
            assertThat(Clash.WORK.get()).isLessThan(100L * count);
        }
    }
}
