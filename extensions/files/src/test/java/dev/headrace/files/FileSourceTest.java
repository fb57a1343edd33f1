package dev.headrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobExecutionException;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceTest {
    @TempDir
    java.nio.file.Path folder;

    @Provide
    Arbitrary<String> texts() {
        // The long runs put line ends and multi-byte characters on and around the reader's chunk boundaries.
        return Arbitraries.of(
                        "\n",
                        "\r",
                        "\r\n",
                        "a",
                        " ",
                        "\u00e9",
                        "\u6d41",
                        "\ud83d\ude00",
                        "x".repeat(32_765),
                        "\u00e9".repeat(16_383))
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 300)
    void linesAreThoseThatTheJdkFinds(@ForAll("texts") String text, @ForAll boolean byteOrderMark) throws Exception {
        java.nio.file.Path file = Files.createTempFile("lines", ".txt");
        List<String> lines = new ArrayList<>();
        Files.writeString(file, (byteOrderMark ? "\uFEFF" : "") + text);
        FileSource<String> source = lines(file).build();
        try (SplitReader<String> reader = source.open(source.listSplits(1).get(0))) {
            while (reader.advance()) {
                lines.add(reader.current());
            }
        } finally {
            Files.delete(file);
        }

        assertThat(lines).isEqualTo(text.lines().toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aLargeFileIsSharedWithNoLineLostOrDoubled(String lineEnd) throws Exception {
        List<String> lines =
                IntStream.range(0, 300_000).mapToObj(i -> "zeile \u00e4 " + i).toList();
        FileSource<String> source = lines(Files.writeString(folder.resolve("large"), String.join(lineEnd, lines)))
                .splitLargeFiles()
                .build();

        assertThat(source.listSplits(3)).hasSize(lineEnd.endsWith("\n") ? 3 : 1);
        assertThat(read(source).stream().sorted().toList())
                .isEqualTo(lines.stream().sorted().toList());
    }

    @Test
    void byDefaultALargeFileKeepsItsOrder() throws Exception {
        List<String> lines =
                IntStream.range(0, 400_000).mapToObj(i -> "line " + i).toList();

        assertThat(read(lines(Files.write(folder.resolve("large"), lines)).build()))
                .isEqualTo(lines);
    }

    @Test
    void foldersAreReadRecursivelyWithoutHiddenFiles() throws Exception {
        for (String name : List.of("a", "sub/b", ".draft", "_SUCCESS", "_temporary/c")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), name);
        }
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(folder.resolve("d.gz")))) {
            gzip.write("zipped\n".getBytes(UTF_8));
        }

        assertThat(read(FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path(folder.toUri()))
                        .build()))
                .containsExactlyInAnyOrder("a", "sub/b", "zipped");
        assertThat(read(lines(folder.resolve(".draft")).build())).containsExactly(".draft");
    }

    @Test
    void aDeflatedFileIsDecompressed() throws Exception {
        java.nio.file.Path file = folder.resolve("LOG.DEFLATE");
        try (OutputStream deflated = new DeflaterOutputStream(Files.newOutputStream(file))) {
            deflated.write("one\n".getBytes(UTF_8));
        }

        assertThat(read(lines(file).build())).containsExactly("one");
    }

    @ParameterizedTest
    @ValueSource(strings = {"log.bz2", "log.xz", "log.zst", "log.zip"})
    void anotherCompressionIsNotReadAsText(String name) throws Exception {
        java.nio.file.Path file = Files.writeString(folder.resolve(name), "BZh");

        assertThatThrownBy(() -> read(lines(file).build())).hasMessageContainingAll(name, "unpack");
    }

    @Test
    void anotherCharsetCanBeNamed() throws Exception {
        java.nio.file.Path file =
                Files.writeString(folder.resolve("wide"), "\uFEFF\u010a\u0a0a\r\ntwo", StandardCharsets.UTF_16LE);

        assertThat(read(FileSource.forRecordStreamFormat(new TextLineInputFormat("UTF-16LE"), file)
                        .splitLargeFiles()
                        .build()))
                .containsExactly("\u010a\u0a0a", "two");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 700_000})
    void aBadByteIsReportedWithItsLine(int goodLines) throws Exception {
        java.nio.file.Path file = Files.writeString(
                folder.resolve("latin"), "good\n".repeat(goodLines) + "caf\u00e9", StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> read(lines(file).splitLargeFiles().build()))
                .hasMessageContainingAll(file + ", line " + (goodLines + 1) + ":", "not valid UTF-8");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, eda080", "UTF-8, c080", "UTF-16LE, 0adc", "Shift_JIS, ff", "ISO-2022-JP, ff", "windows-1252, 81"
    })
    void aBadByteSpoilsItsOwnLineWhichComesBackAsItWas(String charset, String invalid) throws Exception {
        String good = "x".repeat(20_000);
        ByteArrayOutputStream bad = new ByteArrayOutputStream();
        bad.write("a".getBytes(charset));
        bad.write(HexFormat.of().parseHex(invalid));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (int i = 0; i < 3; i++) {
            file.write((good + "\n").getBytes(charset));
            bad.writeTo(file);
            file.write("\n".getBytes(charset));
        }

        for (int stride : List.of(1, 9)) {
            Reading<String> reading = Reading.of(new TextLineInputFormat(charset), file.toByteArray(), "", 1, stride);
            assertThat(reading.records()).containsExactly(good, good, good);
            assertThat(reading.letters())
                    .extracting(DeadLetter::position)
                    .containsExactly("line 2", "line 4", "line 6");
            assertThat(reading.letters()).allMatch(letter -> Arrays.equals(letter.raw(), bad.toByteArray()));
        }
    }

    @Test
    void theLimitCountsCharactersAndNotBytes() throws Exception {
        var format = new TextLineInputFormat().withMaxLineLength(50_000);
        String line = "\u6d41".repeat(49_998) + "\ud83d\ude00";

        assertThat(Reading.of(format, line + "\r\n" + line).clean()).containsExactly(line, line);
        assertThatThrownBy(() -> Reading.of(format, line + "a")).hasMessageContaining("withMaxLineLength");
    }

    @Test
    void aLinePastTheLimitIsRefused() throws Exception {
        java.nio.file.Path file = Files.writeString(folder.resolve("long"), "12345\n123456\n");

        assertThatThrownBy(() ->
                        read(FileSource.forRecordStreamFormat(new TextLineInputFormat().withMaxLineLength(5), file)
                                .build()))
                .hasMessageContainingAll("line 2:", "withMaxLineLength");
    }

    @Test
    void aMissingFileIsNamed() {
        java.nio.file.Path missing = folder.resolve("missing.txt");

        assertThatThrownBy(() -> read(lines(missing).build()))
                .isInstanceOf(JobExecutionException.class)
                .hasMessageContaining(missing + ": no such file");
    }

    @Test
    void aPathMayBeAFileUriButNoOther() {
        assertThat(new Path("file:///data/a b").toNioPath()).isEqualTo(java.nio.file.Path.of("/data/a b"));
        assertThat(new Path(java.net.URI.create("file:/data/a%20b")).getName()).isEqualTo("a b");
        assertThatThrownBy(() -> new Path("s3://bucket/key")).hasMessageContaining("only local files");
    }

    private static FileSource.FileSourceBuilder<String> lines(java.nio.file.Path path) {
        return FileSource.forRecordStreamFormat(new TextLineInputFormat(), path);
    }

    private static List<String> read(FileSource<String> source) throws Exception {
        return StreamExecutionEnvironment.getExecutionEnvironment()
                .setParallelism(3)
                .fromSource(source, WatermarkStrategy.noWatermarks(), "files")
                .executeAndCollect(Integer.MAX_VALUE);
    }
}
