package dev.headrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.files.Released.Sample;
import dev.headrace.formats.json.JsonReader;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.types.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** What the release wrote still reads, whole. */
class ReleasedTest {
    @ParameterizedTest
    @FieldSource("dev.headrace.files.Released#SAMPLES")
    <T> void messagesAndFilesGiveTheirRecords(Sample<T> sample) throws IOException {
        List<T> messages = new ArrayList<>();
        // The reader of Kafka's JsonDeserializationSchema.
        JsonReader<T> reader = JsonReader.of(sample.type(), ReadRules.DEFAULT, null);
        for (String message : kept(sample, ".messages").lines().toList()) {
            messages.add(reader.read(message.getBytes(UTF_8)));
        }

        check(messages, sample);
        check(
                Reading.of(JsonReaderFormat.forType(sample.type()), kept(sample, ".jsonl"))
                        .clean(),
                sample);
        if (sample.flat()) {
            // The release guarded all that a spreadsheet would convert.
            var format = CsvReaderFormat.forType(sample.type()).withSpreadsheetGuard();
            check(Reading.of(format, kept(sample, ".csv")).clean(), sample);
        }
    }

    private static <T> void check(List<T> found, Sample<T> sample) {
        assertThat(found)
                .usingRecursiveComparison()
                .withEqualsForType(Double::equals, Double.class)
                .withEqualsForType(Row::equals, Row.class)
                .isEqualTo(sample.records());
    }

    private static String kept(Sample<?> sample, String suffix) throws IOException {
        return Files.readString(java.nio.file.Path.of("src/test/resources/release-1", sample.name() + suffix));
    }
}
