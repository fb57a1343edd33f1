package dev.headrace.network;

import static dev.headrace.network.Script.STRINGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.MemorySegment;
import dev.headrace.memory.TempFile;
import dev.headrace.memory.TempFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortMergePartitionTest {
    private final MemoryManager memory = MemoryManager.onHeap(4 << 20);

    @Provide
    Arbitrary<List<Script>> scripts() {
        return Script.any().list().ofMinSize(1).ofMaxSize(3);
    }

    @Property(seed = "3", tries = 200)
    void anySequenceSurvivesInAnyAmountOfMemory(
            @ForAll("scripts") List<Script> scripts, @ForAll @IntRange(max = 5000) int memoryBytes) throws Exception {
        try (TempFiles files = new TempFiles()) {
            List<LineGate> gates = LineGate.several(Script.CHANNELS, scripts.size());
            for (int producer = 0; producer < scripts.size(); producer++) {
                scripts.get(producer).play(writer(memoryBytes, files, LineGate.channels(gates, producer)));
            }
            memory.verifyEmpty();

            for (int i = 0; i < gates.size(); i++) {
                int consumer = i;
                assertThat(files.openFiles()).isEqualTo(2 * scripts.size());
                assertThat(gates.get(consumer).readAll())
                        .isEqualTo(scripts.stream()
                                .map(script -> script.expected(consumer))
                                .toList());
            }
            assertThat(files.openFiles()).isZero();
        }
    }

    private RecordWriter writer(long memoryBytes, TempFiles files, List<InputChannel> consumers) throws IOException {
        return new RecordWriter(new SortMergePartition(memory, memoryBytes, files, null, consumers));
    }

    @Test
    void aThousandConsumersShareTwoFilesAndOneMegabyte(@TempDir Path directory) throws Exception {
        TempFiles files = new TempFiles(directory);
        List<LineGate> gates = LineGate.several(1000, 1);
        RecordWriter writer = writer(1 << 20, files, LineGate.channels(gates, 0));
        for (int i = 0; i < 300_000; i++) {
            writer.emit("record " + i, STRINGS, i % 1000);
        }
        assertThat(memory.available()).isEqualTo(3 << 20);
        writer.finish();
        assertThat(files.openFiles()).isEqualTo(2);

        for (int i = 0; i < 1000; i++) {
            int first = i;
            assertThat(gates.get(i).readAll().get(0))
                    .isEqualTo(IntStream.range(0, 300)
                            .mapToObj(round -> "record " + (1000 * round + first))
                            .toList());
            gates.get(i).gate.close();
        }
        assertThat(files.openFiles()).isZero();
    }

    @Test
    void aBroadcastIsStoredOnceAndMayExceedTheMemory(@TempDir Path directory) throws Exception {
        TempFiles files = new TempFiles(directory);
        List<LineGate> gates = LineGate.several(8, 1);
        String huge = "x".repeat(1_000_000);
        RecordWriter writer = writer(200_000, files, LineGate.channels(gates, 0));
        writer.broadcast(huge, STRINGS);
        writer.finish();

        assertThat(files.bytesWritten()).isBetween(1_000_000L, 1_010_000L);
        for (LineGate lines : gates) {
            assertThat(lines.readAll().get(0)).containsExactly(huge);
        }
    }

    @Test
    void aConsumerSeesNothingUntilTheProducerHasFinished(@TempDir Path directory) throws Exception {
        LineGate lines = new LineGate(1);
        RecordWriter writer = writer(256, new TempFiles(directory), List.of(lines.gate.channel(0)));
        writer.emit("x".repeat(1000), STRINGS, 0);
        writer.flush();
        assertThat(lines.gate.poll()).isNull();
        assertThat(lines.signals.availablePermits()).isZero();

        writer.finish();

        assertThat(lines.signals.availablePermits()).isOne();
        assertThat(lines.readAll().get(0)).hasSize(1);
    }

    @Test
    void nothingIsLeftWhenEitherEndGivesUp(@TempDir Path directory) throws IOException {
        TempFiles files = new TempFiles(directory);
        List<LineGate> gates = LineGate.several(2, 2);
        try (RecordWriter abandoned = writer(256, files, LineGate.channels(gates, 0));
                RecordWriter finished = writer(256, files, LineGate.channels(gates, 1))) {
            abandoned.broadcast("x".repeat(1000), STRINGS);
            finished.broadcast("x".repeat(1000), STRINGS);
            gates.get(0).gate.close();
            finished.finish();
        }
        assertThat(gates.get(1).gate.poll()).isNotNull();
        gates.get(1).gate.close();

        assertThat(files.openFiles()).isZero();
        memory.verifyEmpty();
    }

    @Test
    void everyDamagedByteOfEitherFileIsNoticed(@TempDir Path directory) throws IOException {
        try (TempFiles home = new TempFiles(directory)) {
            PartitionFiles files = PartitionFiles.create(home, 1, null);
            RegionWriter regions = new RegionWriter(files);
            BufferBuilder bytes = new BufferBuilder(MemorySegment.allocate(20), MemorySegment::release);
            regions.write(List.of(List.of(bytes.sliceTo(9))));
            regions.writeBroadcast(List.of(bytes.sliceTo(20)));
            assertThat(bytesIn(files)).isEqualTo(20);

            for (int i = 0; i < files.data.size(); i++) {
                PartitionFiles damaged = new PartitionFiles(flip(home, files.data, i), files.index, 1, null);
                assertThatThrownBy(() -> bytesIn(damaged))
                        .isInstanceOf(MalformedDataException.class)
                        .hasMessageContaining("The data file of a blocking shuffle is corrupt");
            }
            for (int i = 0; i < files.index.size(); i++) {
                PartitionFiles damaged = new PartitionFiles(files.data, flip(home, files.index, i), 1, null);
                assertThatThrownBy(() -> bytesIn(damaged))
                        .isInstanceOf(MalformedDataException.class)
                        .hasMessageContaining("The index file of a blocking shuffle is corrupt");
            }
        }
    }

    private static TempFile flip(TempFiles home, TempFile original, int position) throws IOException {
        byte[] bytes = new byte[(int) original.size()];
        original.read(0, bytes, 0, bytes.length);
        bytes[position] ^= 1;
        TempFile copy = home.create();
        copy.append(bytes, 0, bytes.length);
        return copy;
    }

    private static int bytesIn(PartitionFiles files) throws IOException {
        SubpartitionReader reader = new SubpartitionReader(files, 0);
        SubpartitionReader.Scratch scratch = new SubpartitionReader.Scratch();
        int total = 0;
        for (Buffer block = reader.next(scratch); block != null; block = reader.next(scratch)) {
            total += block.end() - block.start();
        }
        return total;
    }

    @Test
    void aCodecThatIsNotInstalledSaysWhereToGetIt() {
        assertThatThrownBy(() -> BlockCodec.named("LZ4")).hasMessageContaining("headrace-lz4");
    }
}
