package dev.headrace.rocksdb.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.conformance.Saved;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.Types;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A database in version 1 of the layout, which every later build must restore. Its file is never made again. The keys
 * "2" and "300" have that many elements of each kind, and one list is parked.
 */
class FirstFormatTest {
    static final StateShape RECORDS = StateShape.of(Layouts.LIST, StateShape.of(Types.LONG));
    static final StateShape ALARMS = StateShape.of(new AlarmLayout());

    record Alarm(long wakeTime) implements WakeUps.Sleeper {}

    private static final class AlarmLayout implements StateLayout<Alarm>, StateCodec<Alarm> {
        @Override
        public String id() {
            return "alarm-1";
        }

        @Override
        public StateCodec<Alarm> codec(List<StateCodec<Object>> parts) {
            return this;
        }

        @Override
        public void write(Alarm value, DataOutputView target) throws IOException {
            target.writeLong(value.wakeTime());
        }

        @Override
        public Alarm read(DataInputView source) throws IOException {
            return new Alarm(source.readLong());
        }
    }

    private static RestoredState fixture() throws IOException {
        try (DataInputStream in = new DataInputStream(FirstFormatTest.class.getResourceAsStream("format-1.bin"))) {
            List<StateHeader> headers = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                headers.add(new StateHeader(in.readUTF(), in.readUTF(), in.readUTF(), in.readNBytes(in.readInt())));
            }
            byte[] details = in.readNBytes(in.readInt());
            List<StoredFilesPart.StoredFile> files = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                files.add(new Saved.File(in.readUTF(), null, in.readNBytes(in.readInt())));
            }
            return new RestoredState(
                    1,
                    List.of(),
                    List.of(),
                    List.of(new StoredFilesPart("rocksdb", headers, details, files, 0, 1, 128)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {128, 200})
    void restores(int keyGroups) throws Exception {
        try (Subtask subtask = new Subtask(1 << 20, keyGroups, fixture())) {
            KeyedStates<String> keys = subtask.backend.keyedStates(Types.STRING);
            Timeline<String, List<Long>> windows = subtask.backend.timeline("windows", Types.STRING, RECORDS);
            KeyTable<String, Alarm> alarms = subtask.backend.table("alarms", Types.STRING, ALARMS);
            WakeUps<Alarm> wakeUps = subtask.backend.wakeUps(alarms);
            subtask.backend.opened();

            for (long size : new long[] {2, 300}) {
                List<Long> elements = LongStream.range(0, size).boxed().toList();
                keys.setKey("" + size);
                assertThat(keys.getState(new ValueStateDescriptor<>("value", Types.LONG))
                                .value())
                        .isEqualTo(size);
                for (String name : List.of("list", "parked")) {
                    assertThat(keys.getListState(new ListStateDescriptor<>(name, Types.LONG))
                                    .get())
                            .containsExactlyElementsOf(elements);
                }
                assertThat(keys.getMapState(new MapStateDescriptor<>("map", Types.LONG, Types.LONG))
                                .entries())
                        .hasSize((int) size)
                        .allMatch(entry -> entry.getValue() == -entry.getKey());
                assertThat(keys.seekIn(windows.find(-size))).containsExactlyElementsOf(elements);
                assertThat(wakeUps.takeEarliest()).isEqualTo(new Alarm(size));
            }
            assertThat(windows.earliest()).isEqualTo(-300);
            assertThat(wakeUps.isDue(Long.MAX_VALUE)).isFalse();
        }
    }
}
