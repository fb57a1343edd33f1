package dev.headrace.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.DataStreamSource;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.files.CsvReaderFormat;
import dev.headrace.files.FileSource;
import dev.headrace.files.JsonReaderFormat;
import dev.headrace.files.StreamFormat;
import dev.headrace.files.TextLineInputFormat;
import dev.headrace.files.sink.BasePathBucketAssigner;
import dev.headrace.files.sink.CsvEncoder;
import dev.headrace.files.sink.DefaultRollingPolicy;
import dev.headrace.files.sink.Encoder;
import dev.headrace.files.sink.FileSink;
import dev.headrace.files.sink.JsonEncoder;
import dev.headrace.files.sink.OnCheckpointRollingPolicy;
import dev.headrace.files.sink.SimpleStringEncoder;
import dev.headrace.memory.MemorySize;
import dev.headrace.types.Types;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/**
 * The job of the kept snapshots of file sources and sinks, which must stay as it is. It copies files of every layout and
 * kind of charset, and a watched folder, to text, CSV and JSON. Of a bad record it copies the position.
 */
final class ReleasedFileJob {
    static final String NAME = "files";
    static final int RECORDS = 60;

    private static final List<Input> INPUTS = List.of(
            new Input("marked.txt", Layout.LINES, "UTF-8", true),
            new Input("wide.txt", Layout.LINES, "UTF-16", false),
            new Input("latin.txt", Layout.LINES, "windows-1252", false),
            new Input("mainframe.txt", Layout.LINES, "IBM037", false),
            new Input("large.txt", Layout.LINES, "UTF-8", false),
            new Input("marked.csv", Layout.CSV, "UTF-8", true),
            new Input("wide.csv", Layout.CSV, "UTF-16LE", true),
            new Input("latin.csv", Layout.CSV, "windows-1252", false),
            new Input("japanese.csv", Layout.CSV, "Shift_JIS", false),
            new Input("zipped.csv.gz", Layout.CSV, "UTF-8", false),
            new Input("large.csv", Layout.CSV, "UTF-8", false),
            new Input("marked.jsonl", Layout.JSON_LINES, "UTF-8", true),
            new Input("latin.jsonl", Layout.JSON_LINES, "windows-1252", false),
            new Input("array.json", Layout.JSON_ARRAY, "UTF-8", false),
            new Input("wide.json.gz", Layout.JSON_ARRAY, "UTF-16BE", true),
            new Input("large.json", Layout.JSON_ARRAY, "UTF-8", false),
            new Input("watched/a.csv", Layout.CSV, "UTF-8", false));

    record Item(String name, int number) {}

    record Copy(String origin, String text) {}

    private enum Layout {
        LINES("", "%s %d %s\r\n", ""),
        CSV("Title\nname;number;more\n", "\"%s\";%d;\"\n%s\"\r\n", ""),
        JSON_LINES("", "{\"name\":\"%s\",\"number\":%d,\"more\":\"%s\"}\n", ""),
        JSON_ARRAY("[\n", "  {\"name\":\"%s\",\n   \"number\":%d,\"more\":\"%s\"},\n", "]\n");

        final String start;
        final String record;
        final String end;

        Layout(String start, String record, String end) {
            this.start = start;
            this.record = record;
            this.end = end;
        }
    }

    private record Input(String name, Layout layout, String charset, boolean marked) {
        boolean isLarge() {
            return name.startsWith("large");
        }

        StreamFormat<?> format() {
            return switch (layout) {
                case LINES -> new TextLineInputFormat(charset);
                case CSV -> CsvReaderFormat.forPojo(Item.class).withCharset(charset);
                default -> JsonReaderFormat.forPojo(Item.class).withCharset(charset);
            };
        }

        /** Every seventh record has bytes that are not valid, where the charset has such. */
        byte[] content(int first) throws IOException {
            Charset whole = Charset.forName(charset.equals("UTF-16") ? "UTF-16LE" : charset);
            String word = charset.startsWith("UTF") ? "\u00e9\u6d41\ud83d\ude00" : "\u00e9";
            word = charset.equals("Shift_JIS") ? "\u8868\u30bd" : word;
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes) {
                out.write(((marked || charset.equals("UTF-16") ? "\ufeff" : "") + layout.start).getBytes(whole));
                for (int number = first; number < first + RECORDS; number++) {
                    String more = word.repeat(20) + "x".repeat(isLarge() ? 40_000 : 4_000);
                    String record = layout.record.formatted(word, number, more);
                    int middle = record.length() - 100;
                    out.write(record.substring(0, middle).getBytes(whole));
                    out.write(number % 7 == 3 ? invalidIn(whole) : new byte[0]);
                    out.write(record.substring(middle).getBytes(whole));
                }
                out.write(layout.end.getBytes(whole));
            }
            return bytes.toByteArray();
        }
    }

    private ReleasedFileJob() {}

    private static byte[] invalidIn(Charset charset) {
        return switch (charset.name()) {
            case "UTF-16LE", "UTF-16BE" -> new byte[] {(byte) 0xDC, (byte) 0xDC};
            case "Shift_JIS" -> new byte[] {(byte) 0xFF};
            default -> new byte[] {(byte) 0x81};
        };
    }

    static void writeInput(Path in) throws IOException {
        Files.createDirectories(in.resolve("watched"));
        for (Input input : INPUTS) {
            Files.write(in.resolve(input.name), input.content(0));
        }
        // One is read whole before the snapshot, and the other is not begun.
        Files.writeString(in.resolve("watched/0.csv"), "name,number\nearly,1\n", UTF_8);
        Files.write(in.resolve("watched/b.csv"), INPUTS.get(INPUTS.size() - 1).content(RECORDS));
    }

    /**
     * @param pace sees each good record in its source's thread, and must let it through
     * @param beside is chained beside the sinks
     * @param bySize whether files of text and CSV stay open over checkpoints
     */
    static void define(
            StreamExecutionEnvironment env,
            Path folder,
            FilterFunction<Copy> pace,
            MapFunction<Copy, Copy> beside,
            boolean bySize) {
        DataStream<Copy> all = copies(env, folder, INPUTS.get(0), pace);
        for (Input input : INPUTS.subList(1, INPUTS.size())) {
            all = all.union(copies(env, folder, input, pace));
        }
        all = all.filter(copy -> true).setParallelism(1);
        all.map(beside)
                .returns(Copy.class)
                .setParallelism(1)
                .sinkTo(new DiscardingSink<>())
                .setParallelism(1);
        write(all, folder.resolve("out/text"), new SimpleStringEncoder<>(), bySize);
        write(all, folder.resolve("out/csv"), CsvEncoder.forPojo(Copy.class), bySize);
        write(all, folder.resolve("out/json"), JsonEncoder.forPojo(Copy.class), false);
    }

    private static DataStream<Copy> copies(
            StreamExecutionEnvironment env, Path folder, Input input, FilterFunction<Copy> pace) {
        String name = input.name;
        boolean watched = name.startsWith("watched");
        var files = FileSource.forRecordStreamFormat(
                input.format(), folder.resolve("in").resolve(watched ? "watched" : name));
        if (watched) {
            files.monitorContinuously(Duration.ofMillis(20));
        }
        int parallelism = input.isLarge() ? env.getParallelism() : 1;
        DataStreamSource<?> source =
                env.fromSource(files.splitLargeFiles().build(), WatermarkStrategy.noWatermarks(), name);
        source.setParallelism(parallelism).uid(name);
        return source.map(record -> record.toString().replace("x", ""))
                .returns(Types.STRING)
                .setParallelism(parallelism)
                .map(text -> new Copy(name, text))
                .setParallelism(parallelism)
                .filter(pace)
                .setParallelism(parallelism)
                .union(source.deadLetters().map(letter -> new Copy(name, "bad at " + letter.position())));
    }

    private static void write(DataStream<Copy> copies, Path to, Encoder<Copy> encoder, boolean bySize) {
        copies.sinkTo(FileSink.forRowFormat(to, encoder)
                        .withBucketAssigner(new BasePathBucketAssigner<>())
                        .withRollingPolicy(
                                bySize
                                        ? DefaultRollingPolicy.builder()
                                                .withMaxPartSize(new MemorySize(7_000))
                                                .<Copy, String>build()
                                        : OnCheckpointRollingPolicy.<Copy, String>build())
                        .build())
                .setParallelism(1)
                .uid(to.getFileName().toString());
    }
}
