import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.files.Released;
import dev.headrace.files.sink.CsvEncoder;
import dev.headrace.files.sink.Encoder;
import dev.headrace.files.sink.JsonEncoder;
import dev.headrace.kafka.schema.JsonSerializationSchema;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Wrote the files beside it, in UTC and with the jars of commit 34ab5aa on its class path. They are never made again. A
 * {@code .messages} file has one Kafka message to a line.
 */
public class WriteRelease {
    public static void main(String[] args) throws IOException {
        for (Released.Sample<?> sample : Released.SAMPLES) {
            write(sample, Path.of(args[0]));
        }
    }

    private static <T> void write(Released.Sample<T> sample, Path folder) throws IOException {
        TypeInformation<T> type = sample.type();
        var schema = new JsonSerializationSchema<>(type);
        Files.write(
                folder.resolve(sample.name() + ".messages"),
                sample.records().stream().map(record -> new String(schema.serialize(record), UTF_8)).toList());
        write(JsonEncoder.forType(type), sample.records(), folder.resolve(sample.name() + ".jsonl"));
        if (sample.flat()) {
            write(CsvEncoder.forType(type), sample.records(), folder.resolve(sample.name() + ".csv"));
        }
    }

    private static <T> void write(Encoder<T> encoder, List<T> records, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            encoder.beginFile(out);
            for (T record : records) {
                encoder.encode(record, out);
            }
        }
    }
}
