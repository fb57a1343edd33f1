package dev.headrace.lz4;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.TempFiles;
import dev.headrace.network.BlockCodec;
import dev.headrace.network.Frame;
import dev.headrace.network.InputGate;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.SortMergePartition;
import dev.headrace.network.SpanningRecordDeserializer;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Lz4CodecTest {
    private static final TypeSerializer<String> STRINGS = Types.STRING.createSerializer();

    @Test
    void repetitiveRecordsShrink() throws IOException {
        List<String> records =
                IntStream.range(0, 50_000).mapToObj(i -> "customer-" + i % 50).toList();

        assertThat(bytesOnDisk(records, BlockCodec.named("lz4"))).isLessThan(bytesOnDisk(records, null) / 10);
    }

    @Test
    void randomRecordsDoNotGrow() throws IOException {
        byte[] noise = new byte[300_000];
        new Random(1).nextBytes(noise);
        List<String> records = List.of(new String(noise, StandardCharsets.ISO_8859_1));

        assertThat(bytesOnDisk(records, BlockCodec.named("LZ4"))).isEqualTo(bytesOnDisk(records, null));
    }

    @Test
    void aBlockThatIsCutShortOrOfAnotherLengthIsRefused() {
        BlockCodec codec = BlockCodec.named("LZ4");
        byte[] block = new byte[codec.maxCompressedLength(100)];
        int length = codec.compress(new byte[100], 0, 100, block, 0);

        assertThatThrownBy(() -> codec.decompress(block, 0, length - 1, new byte[100], 100))
                .isInstanceOf(MalformedDataException.class);
        assertThatThrownBy(() -> codec.decompress(block, 0, length, new byte[200], 200))
                .hasMessageContaining("holds 100 bytes, not 200");
    }

    /** Also checks that the records come back. */
    private static long bytesOnDisk(List<String> records, BlockCodec codec) throws IOException {
        try (TempFiles files = new TempFiles();
                InputGate gate = new InputGate(1, () -> {});
                RecordWriter writer = new RecordWriter(new SortMergePartition(
                        MemoryManager.onHeap(1 << 18), 1 << 18, files, codec, List.of(gate.channel(0))))) {
            for (String text : records) {
                writer.emit(text, STRINGS, 0);
            }
            writer.finish();
            List<String> read = new ArrayList<>();
            for (SpanningRecordDeserializer frames = gate.poll(); frames != null; frames = gate.poll()) {
                while (frames.nextFrame() != Frame.NONE) {
                    read.add(frames.readRecord(STRINGS));
                }
            }
            assertThat(read).isEqualTo(records);
            return files.bytesWritten();
        }
    }
}
