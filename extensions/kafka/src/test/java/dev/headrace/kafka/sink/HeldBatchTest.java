package dev.headrace.kafka.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.memory.DataOutputSerializer;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

class HeldBatchTest {
    // The writer, the marker's topic and the number, then one line for each message.
    private static final String FORMAT_ONE = """
            0377 0361 0000000000000009
            0361 03 0000000000000005 0201 030203 02 0368 0204 036e 00
            00 00 ffffffffffffffff 00 01 00
            0362 01 0000000000000000 01 00 00
            """;

    private static final List<ProducerRecord<byte[], byte[]>> MESSAGES = List.of(
            new ProducerRecord<>(
                    "a",
                    2,
                    5L,
                    new byte[] {1},
                    new byte[] {2, 3},
                    new RecordHeaders().add("h", new byte[] {4}).add("n", null)),
            new ProducerRecord<>("a", new byte[0]),
            new ProducerRecord<>("b", 0, 0L, new byte[0], (byte[]) null));

    private final byte[] stored = HexFormat.of().parseHex(FORMAT_ONE.replaceAll("\\s", ""));

    @Test
    void formatOneIsWritten() throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(16);
        String previous = null;
        for (var message : MESSAGES) {
            HeldBatch.write(message, previous, out);
            previous = message.topic();
        }
        assertThat(HeldBatch.SERIALIZER.serialize(new HeldBatch("w", "a", 9, out.getCopyOfBuffer())))
                .isEqualTo(stored);
    }

    @Test
    void formatOneIsRead() throws IOException {
        HeldBatch batch = HeldBatch.SERIALIZER.deserialize(1, stored);
        List<ProducerRecord<byte[], byte[]>> read = batch.messages();

        assertThat(batch).hasToString("batch 9 of w");
        assertThat(batch.markerTopic).isEqualTo("a");
        assertThat(read)
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes(".*Buffer")
                .isEqualTo(MESSAGES);
    }
}
