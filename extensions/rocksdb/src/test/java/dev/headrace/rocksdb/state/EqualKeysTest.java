package dev.headrace.rocksdb.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys that are equal and yet have different bytes. */
class EqualKeysTest {

    record Customer(int id, int visit) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Customer that && id == that.id;
        }

        // Unequal keys share a hash, and one hash is the last of all.
        @Override
        public int hashCode() {
            return id / 3 - 1;
        }
    }

    record Seat(int row, String letter) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Seat that && row == that.row && letter.equals(that.letter);
        }

        @Override
        public int hashCode() {
            return Objects.hash(row, letter);
        }
    }

    record Edge(int one, int other) {
        @Override
        public boolean equals(Object any) {
            return any instanceof Edge that
                    && ((one == that.one && other == that.other) || (one == that.other && other == that.one));
        }

        @Override
        public int hashCode() {
            return one + other;
        }
    }

    record Crowded(int id, int visit) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Crowded that && id == that.id;
        }

        @Override
        public int hashCode() {
            return id % 2;
        }
    }

    private static Set<Integer> shuffledSet(Random random) {
        List<Integer> members = new ArrayList<>(List.of(-1, -2, random.nextInt(40)));
        Collections.shuffle(members, random);
        return new LinkedHashSet<>(members);
    }

    @ParameterizedTest
    @ValueSource(longs = {2000, 1 << 20})
    void shareTheirState(long cacheBytes) throws Exception {
        compare(
                cacheBytes,
                TypeInformation.of(Customer.class),
                random -> new Customer(random.nextInt(40), random.nextInt(9)));
        compare(
                cacheBytes,
                TypeInformation.of(Crowded.class),
                random -> new Crowded(random.nextInt(100), random.nextInt(9)));
        compare(cacheBytes, TypeInformation.of(new TypeHint<Set<Integer>>() {}), EqualKeysTest::shuffledSet);
        compare(cacheBytes, TypeInformation.of(Object.class), random -> switch (random.nextInt(3)) {
            case 0 -> List.of(random.nextInt(20));
            case 1 -> new ArrayList<>(List.of(random.nextInt(20)));
            default -> Double.longBitsToDouble(0x7ff8000000000000L + random.nextInt(9));
        });
    }

    /** With a map, through a checkpoint and a savepoint. */
    private static <K> void compare(long cacheBytes, TypeInformation<K> type, Function<Random, K> keys)
            throws Exception {
        Random random = new Random(1);
        Map<List<Object>, Integer> model = new HashMap<>();
        RestoredState saved = null;
        for (int run = 0; run < 3; run++) {
            try (Subtask subtask = new Subtask(cacheBytes, 128, saved)) {
                KeyTable<K, Integer> plain = subtask.backend.table("plain", type, StateShape.of(Types.INT));
                Timeline<K, Integer> timed = subtask.backend.timeline("timed", type, StateShape.of(Types.INT));
                subtask.backend.opened();
                for (int step = 0; step < 600; step++) {
                    int time = random.nextInt(3);
                    KeyTable<K, Integer> table = time == 0 ? plain : timed.at(time);
                    K key = keys.apply(random);
                    assertThat(table.seek(key)).isEqualTo(model.get(List.of(time, key)));
                    Integer value = random.nextInt(4) == 0 ? null : step;
                    table.set(value);
                    model.put(List.of(time, key), value);
                }
                saved = subtask.save(run == 1);
            }
        }
    }

    @Test
    void areRefusedInAMapState() throws Exception {
        try (Subtask subtask = new Subtask(1 << 20)) {
            KeyedStates<String> states = subtask.backend.keyedStates(Types.STRING);
            for (Class<?> type : List.of(Customer.class, Edge.class, Set.class, List.class, Object.class)) {
                assertThatThrownBy(() -> states.getMapState(new MapStateDescriptor<>(type.getName(), type, Long.class)))
                        .hasMessageContainingAll(type.getName(), "by their bytes", "ValueState");
            }
            MapState<Seat, Long> seats = states.getMapState(new MapStateDescriptor<>("seats", Seat.class, Long.class));
            states.setKey("flight");
            seats.put(new Seat(1, "A"), 7L);
            assertThat(seats.get(new Seat(1, "A"))).isEqualTo(7);
        }
    }
}
