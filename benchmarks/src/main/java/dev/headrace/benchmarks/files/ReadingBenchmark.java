package dev.headrace.benchmarks.files;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.files.CsvReaderFormat;
import dev.headrace.files.FileSource;
import dev.headrace.files.JsonReaderFormat;
import dev.headrace.files.sink.CsvEncoder;
import dev.headrace.files.sink.Encoder;
import dev.headrace.files.sink.JsonEncoder;
import dev.headrace.kafka.schema.JsonDeserializationSchema;
import dev.headrace.kafka.schema.JsonSerializationSchema;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Records a second that one thread makes of a file in the page cache, or of Kafka's messages in memory. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.SECONDS)
@OperationsPerInvocation(ReadingBenchmark.RECORDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms256m", "-Xmx256m"})
@SuppressWarnings("NullAway.Init")
public class ReadingBenchmark {
    static final int RECORDS = 50_000;

    public enum Way {
        CSV_HEADRACE,
        CSV_FASTCSV,
        JSON_HEADRACE,
        JSON_JACKSON,
        MESSAGES_HEADRACE,
        MESSAGES_JACKSON
    }

    @Param
    public Table table;

    @Param
    public Way way;

    private Path file;
    private FileSource<Object> source;
    private ObjectReader jackson;
    private JsonDeserializationSchema<Object> schema;
    private List<byte[]> messages;

    @Setup
    public void write() throws Exception {
        boolean csv = way == Way.CSV_HEADRACE || way == Way.CSV_FASTCSV;
        file = Files.createTempFile("records", ".txt");
        source = FileSource.forRecordStreamFormat(
                        csv ? CsvReaderFormat.forPojo(table.type()) : JsonReaderFormat.forPojo(table.type()), file)
                .build();
        if (way == Way.JSON_JACKSON || way == Way.MESSAGES_JACKSON) {
            jackson = new JsonMapper().readerFor(table.type());
        }
        Random random = new Random(1);
        List<Object> records =
                Stream.generate(() -> table.next(random)).limit(RECORDS).toList();
        Encoder<Object> encoder = csv ? CsvEncoder.forPojo(table.type()) : JsonEncoder.forPojo(table.type());
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            encoder.beginFile(out);
            for (Object record : records) {
                encoder.encode(record, out);
            }
        }
        schema = new JsonDeserializationSchema<>(table.type());
        messages =
                records.stream().map(new JsonSerializationSchema<>()::serialize).toList();
        List<Object> back = new ArrayList<>();
        readInto(back::add);
        if (!back.equals(records)) {
            throw new IllegalStateException(way + " read other records than were written.");
        }
    }

    @Benchmark
    public void read(Blackhole hole) throws Exception {
        readInto(hole::consume);
    }

    void readInto(Consumer<Object> target) throws Exception {
        switch (way) {
            case CSV_FASTCSV -> {
                try (CsvReader<CsvRecord> rows = CsvReader.builder().ofCsvRecord(file)) {
                    rows.skipLines(1);
                    for (CsvRecord row : rows) {
                        target.accept(table.bind(row));
                    }
                }
            }
            case JSON_JACKSON -> {
                try (MappingIterator<Object> values = jackson.readValues(file)) {
                    values.forEachRemaining(target);
                }
            }
            case MESSAGES_HEADRACE -> {
                for (byte[] message : messages) {
                    target.accept(schema.deserialize(message));
                }
            }
            case MESSAGES_JACKSON -> {
                for (byte[] message : messages) {
                    target.accept(jackson.readValue(message));
                }
            }
            case CSV_HEADRACE, JSON_HEADRACE -> {
                try (SplitReader<Object> reader =
                        source.open(source.listSplits(1).get(0))) {
                    while (reader.advance()) {
                        target.accept(reader.current());
                    }
                }
            }
        }
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(file);
    }
}
