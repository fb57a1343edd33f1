package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.compatibility.ReleasedFileJob.Copy;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.files.CsvReaderFormat;
import dev.headrace.files.FileSource;
import dev.headrace.files.JsonReaderFormat;
import dev.headrace.files.StreamFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** File sources and sinks go on exactly where {@link ReleasedFiles the release} left them. */
class ReleasedFilesTest {
    @TempDir
    Path temp;

    @Test
    void aJobGoesOnFromItsCheckpoint() throws Exception {
        eachRecordIsWrittenOnce("checkpoint", 2);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"checkpoint, 3", "savepoint, 1", "savepoint, 2"})
    void eachRecordIsWrittenOnce(String kind, int parallelism) throws Exception {
        Path folder = ReleasedFiles.unpack(kind, temp);
        List<String> expected = Files.readAllLines(folder.resolve(ReleasedFiles.EXPECTED));
        assertThat(ReleasedFiles.committed(folder)).isNotEmpty().hasSizeLessThan(expected.size());

        ReleasedFiles.resume(folder, parallelism, expected.size());

        assertThat(ReleasedFiles.committed(folder)).isEqualTo(expected);
        assertThat(read(CsvReaderFormat.forPojo(Copy.class), folder.resolve("out/csv")))
                .isEqualTo(expected);
        assertThat(read(JsonReaderFormat.forPojo(Copy.class), folder.resolve("out/json")))
                .isEqualTo(expected);
        assertThat(ReleasedFiles.files(folder.resolve("out")))
                .allMatch(file -> file.getFileName().toString().startsWith("part-"));
    }

    private static List<String> read(StreamFormat<Copy> format, Path folder) throws Exception {
        return StreamExecutionEnvironment.createLocalEnvironment(1)
                .fromSource(
                        FileSource.forRecordStreamFormat(format, folder).build(),
                        WatermarkStrategy.noWatermarks(),
                        "copies")
                .executeAndCollect(Integer.MAX_VALUE)
                .stream()
                .map(Copy::toString)
                .sorted()
                .toList();
    }
}
