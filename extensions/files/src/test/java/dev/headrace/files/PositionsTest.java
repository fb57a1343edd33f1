package dev.headrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Resuming and dividing change nothing: not the records, and not the bad ones or their line numbers. */
class PositionsTest {
    record Item(String name, int count) {}

    enum Layout {
        LINES("", "", "%s %d", "", "bad"),
        CSV("Title\nname;count\n", "", "\"%s\n\"\"x;1\nz\";%d", "5\" disk;1", "\"a\"b;1"),
        CSV_WITH_OPEN_QUOTES("name,count\n", "", "x%s,%d", "\"a\",1", "\"open,1"),
        JSON_LINES("", "", "{\"name\":\"%s\",\"count\":%d}", "// {", "{\"name\":"),
        JSON_ARRAY("[", "]", "  {\n  \"in\":[\n{}],\"name\":\"%s\\\"\",\"count\":%d},", " ", "  {\"name\":\"x,");

        final String start;
        final String end;
        final String good;
        final String harmless;
        final String bad;

        Layout(String start, String end, String good, String harmless, String bad) {
            this.start = start;
            this.end = end;
            this.good = good;
            this.harmless = harmless;
            this.bad = bad;
        }

        StreamFormat<?> format(String charset) {
            return switch (this) {
                case LINES -> new TextLineInputFormat(charset);
                case CSV, CSV_WITH_OPEN_QUOTES ->
                    CsvReaderFormat.forPojo(Item.class).withCharset(charset);
                default -> JsonReaderFormat.forPojo(Item.class).withCharset(charset);
            };
        }

        String file(Random random, int records, int longest) {
            StringBuilder file = new StringBuilder(start);
            for (int i = 0; i < records; i++) {
                String name = List.of("a", "\u00e9", "\u6d41", "\ud83d\ude00")
                        .get(random.nextInt(4))
                        .repeat(random.nextInt(longest));
                int kind = random.nextInt(10);
                file.append(kind == 0 ? bad : kind == 1 ? harmless : good.formatted(name, i));
                file.append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
            }
            return file.append(end).toString();
        }
    }

    @Property(seed = "1", tries = 48)
    void aReaderResumesAnywhere(
            @ForAll Layout layout, @ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int stride)
            throws IOException {
        Random random = new Random(seed);
        String text = layout.file(random, 20, random.nextBoolean() ? 5 : 8_000);
        String charset = random.nextInt(3) == 0 ? "UTF-16LE" : "UTF-8";
        byte[] bytes = ((random.nextBoolean() ? "\uFEFF" : "") + text).getBytes(charset);
        boolean zipped = random.nextInt(4) == 0;
        StreamFormat<?> format = layout.format(charset);

        Reading<?> resumed = Reading.of(format, zipped ? gzip(bytes) : bytes, zipped ? ".gz" : "", 1, stride);

        assertThat(resumed).isEqualTo(Reading.of(format, bytes, "", 1, Integer.MAX_VALUE));
        assertThat(resumed.records())
                .isEqualTo(Reading.of(layout.format("UTF-8"), text).records())
                .isNotEmpty();
    }

    @Property(seed = "1", tries = 200)
    void noScrambledTextHarmsTheRecordsBeforeItOrDependsOnResuming(@ForAll boolean json, @ForAll long seed)
            throws IOException {
        Layout layout = json ? Layout.JSON_LINES : Layout.CSV;
        String good = layout.good.formatted("a", 1) + "\n";
        List<String> pieces = List.of(
                good,
                "\"",
                "\"",
                ";",
                ",",
                " ",
                "\t",
                "\n",
                "\r",
                "1",
                "{",
                "}",
                "[",
                "]",
                ":",
                "\\",
                "/",
                "*",
                "\"name\"");
        String scrambled = String.join(
                "",
                new Random(seed)
                        .ints(25, 0, pieces.size())
                        .mapToObj(pieces::get)
                        .toList());
        String text = layout.start + good + scrambled;
        StreamFormat<?> format = layout.format("UTF-8");

        Reading<?> reading = Reading.of(format, text);

        assertThat(reading.records().get(0)).extracting("count").isEqualTo(1);
        assertThat(reading.letters()).allMatch(letter -> text.contains(letter.text()));
        assertThat(Reading.of(format, text.getBytes(UTF_8), "", 1, 1)).isEqualTo(reading);
    }

    @ParameterizedTest
    @EnumSource
    void thePartsOfALargeFileAreTheWhole(Layout layout) throws IOException {
        String text = layout.file(new Random(1), 4000, 1000);
        StreamFormat<?> format = layout.format("UTF-8");

        assertThat(Reading.of(format, text.getBytes(UTF_8), "", 3, 500)).isEqualTo(Reading.of(format, text));
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(bytes);
        }
        return zipped.toByteArray();
    }
}
