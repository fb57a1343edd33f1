package dev.headrace.rocksdb.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.conformance.Saved;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.util.Collections;
import java.util.Random;
import java.util.TreeSet;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class StructuresTest {
    private static final int ROUNDS = Integer.getInteger("headrace.state.rounds", 1);
    private static final long[] CACHE_BYTES = {0, 3_000, 30_000, 1 << 24};

    @Property(tries = 8, seed = "41", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void stateEqualsItsModelThroughEvictionsAndRestoresAndLeavesNoEntries(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Modelled state = new Modelled(seed);
        RestoredState saved = null;
        for (int run = 4 * ROUNDS; run > 0; run--) {
            long cache = CACHE_BYTES[random.nextInt(CACHE_BYTES.length)];
            try (Subtask subtask = new Subtask(cache, random.nextInt(4) == 0 ? 7 : 128, saved)) {
                state.attach(subtask.backend);
                for (int stretch = random.nextInt(4); stretch > 0; stretch--) {
                    state.change(random.nextInt(150));
                    subtask.clock.advanceTo(subtask.clock.now() + 5_000);
                }
                saved = subtask.save(random.nextInt(3) == 0);
                if (run == 1 || random.nextBoolean()) {
                    state.assertAllEqual();
                    subtask.backend.clearKeys();
                    assertThat(subtask.entriesOnDisk()).isZero();
                }
            }
        }
    }

    @Example
    void moreTimesThanAreKeptOnTheHeapComeInOrder() throws Exception {
        Random random = new Random(5);
        TreeSet<Long> model = new TreeSet<>();
        try (Subtask subtask = new Subtask(1 << 20)) {
            Timeline<Long, Long> timeline = subtask.backend.timeline("times", Types.LONG, StateShape.of(Types.LONG));
            for (int added = 0; added < 60_000 || !model.isEmpty(); added++) {
                if (added < 70_000) {
                    long time = added < 2 ? Long.MAX_VALUE + added : random.nextLong();
                    model.add(time);
                    timeline.at(time);
                }
                if (added > 45_000) {
                    assertThat(timeline.isDue(model.first())).isTrue();
                    assertThat(timeline.earliest()).isEqualTo(model.pollFirst());
                    timeline.takeEarliest();
                }
            }
            assertThat(timeline.isDue(Long.MAX_VALUE)).isFalse();
        }
    }

    @Example
    void aSnapshotOutlastsItsBackEndAndMissesLaterChanges() throws Exception {
        for (boolean portable : new boolean[] {false, true}) {
            RestoredState saved;
            try (Subtask subtask = new Subtask(0)) {
                KeyTable<Long, Long> table = subtask.backend.table("table", Types.LONG, StateShape.of(Types.LONG));
                table.seek(1L);
                table.set(10L);
                OperatorSnapshot snapshot = subtask.snapshot(portable);
                table.set(11L);
                table.seek(2L);
                subtask.backend.close();
                saved = Saved.of(snapshot, subtask.keyGroups);
            }
            try (Subtask subtask = new Subtask(0, 128, saved)) {
                assertThat(subtask.backend
                                .table("table", Types.LONG, StateShape.of(Types.LONG))
                                .seek(1L))
                        .isEqualTo(10L);
            }
        }
    }

    @Example
    void whatIsKeptForTooLongFailsWithAReason() throws Exception {
        ValueState<Long> value;
        KeyedStates<Long> keys;
        try (Subtask subtask = new Subtask(0)) {
            keys = subtask.backend.keyedStates(Types.LONG);
            value = keys.getState(new ValueStateDescriptor<>("value", Types.LONG));
            ListState<Long> list = keys.getListState(new ListStateDescriptor<>("list", Types.LONG));
            keys.setKey(1L);
            value.update(1L);
            list.addAll(Collections.nCopies(1000, 7L));
            Iterable<Long> elements = list.get();
            list.clear();
            subtask.clock.advanceTo(60_000);
            assertThatThrownBy(() -> elements.iterator().next()).hasMessageContaining("Copy them");
        }
        keys.setKey(2L);
        assertThatThrownBy(value::value).hasMessageContaining("closed");
    }
}
