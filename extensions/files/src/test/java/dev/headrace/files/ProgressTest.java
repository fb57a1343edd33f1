package dev.headrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.headrace.datastream.connector.ResumableReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgressTest {
    private static final int LINES = 150_000;

    @ParameterizedTest
    @ValueSource(strings = {"lines.txt", "lines.txt.gz"})
    void aReaderTellsHowFarItIsAlsoAfterResuming(String name, @TempDir java.nio.file.Path folder) throws Exception {
        java.nio.file.Path file = folder.resolve(name);
        StringBuilder text = new StringBuilder();
        new Random(1).longs(LINES).forEach(number -> text.append(number).append('\n'));
        try (OutputStream stored = Files.newOutputStream(file);
                OutputStream bytes = name.endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
            bytes.write(text.toString().getBytes(UTF_8));
        }
        FileSource<String> source = FileSource.forRecordStreamFormat(new TextLineInputFormat(), file)
                .build();
        FileSourceSplit whole = source.listSplits(1).get(0);

        assertThat(source.sizeOf(whole)).isEqualTo(Files.size(file));
        FileSourceSplit rest = readHalf(source, whole, LINES);
        assertThat(readHalf(source, rest, LINES / 2).start()).isGreaterThan(rest.start());
    }

    private static FileSourceSplit readHalf(FileSource<String> source, FileSourceSplit split, int lines)
            throws Exception {
        try (ResumableReader<String, FileSourceSplit> reader = source.open(split)) {
            assertThat(reader.fractionRead()).isZero();
            for (int i = 0; i < lines / 2; i++) {
                reader.advance();
            }
            assertThat(reader.fractionRead()).isCloseTo(0.5, within(0.1));
            return reader.remainder();
        }
    }
}
