package dev.headrace.files.sink;

import static dev.headrace.files.Outputs.await;
import static dev.headrace.files.Outputs.committed;
import static dev.headrace.files.Outputs.files;
import static dev.headrace.files.Outputs.hidden;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.memory.MemorySize;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSinkTest {
    @TempDir
    Path folder;

    private final StreamExecutionEnvironment env =
            StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);

    @Test
    void filesRollBySizeAndSortInTheOrderOfWriting() throws Exception {
        env.fromSequence(100, 199)
                .sinkTo(FileSink.forRowFormat(folder, new SimpleStringEncoder<Long>())
                        .withBucketAssigner(new BasePathBucketAssigner<>())
                        .withRollingPolicy(DefaultRollingPolicy.builder()
                                .withMaxPartSize(new MemorySize(19))
                                .build())
                        .withOutputFileConfig(new OutputFileConfig("n", ".txt"))
                        .build());
        env.execute();

        assertThat(files(folder))
                .hasSize(20)
                .allMatch(file -> file.getFileName().toString().matches("n-.*\\.txt"));
        assertThat(committed(folder))
                .isEqualTo(LongStream.range(100, 200).mapToObj(Long::toString).toList());
    }

    @Test
    void withoutCheckpointsFilesAreCommittedOnRollAndOnACleanStop() throws Exception {
        PushSource<String> endless = new PushSource<>(String.class);
        env.fromSource(endless, WatermarkStrategy.noWatermarks(), "endless")
                .sinkTo(lines().withRollingPolicy(DefaultRollingPolicy.builder()
                                .withMaxPartSize(new MemorySize(1))
                                .build())
                        .withBucketAssigner(new BasePathBucketAssigner<>())
                        .withBucketCheckInterval(Long.MAX_VALUE)
                        .build());
        try (JobClient job = env.executeAsync()) {
            endless.push("a");
            endless.push("b");
            await(job, () -> committed(folder).equals(List.of("a")));
            job.drain().get();
        }

        assertThat(committed(folder)).containsExactly("a", "b");
        assertThat(hidden(folder)).isEmpty();
    }

    @Test
    void withoutCheckpointsTheBucketCheckStandsInForOne() throws Exception {
        PushSource<String> endless = new PushSource<>(String.class);
        env.fromSource(endless, WatermarkStrategy.noWatermarks(), "endless")
                .sinkTo(lines().withRollingPolicy(OnCheckpointRollingPolicy.build())
                        .withBucketCheckInterval(10)
                        .build());
        try (JobClient job = env.executeAsync()) {
            endless.push("a");
            await(job, () -> !committed(folder).isEmpty());
        }

        assertThat(files(folder))
                .singleElement()
                .matches(file -> file.getParent().getFileName().toString().matches("\\d{4}-\\d\\d-\\d\\d--\\d\\d"));
    }

    @Test
    void bucketsFromDataStayInsideTheFolderAndVisible() throws Exception {
        Path inner = folder.resolve("a/b");
        List<String> ids = List.of("..", "../../x", "/c/d", "c/../../..", ".hidden", "..\\y", "nul\0", "");
        env.fromData(ids)
                .sinkTo(FileSink.forRowFormat(inner, new SimpleStringEncoder<String>())
                        .withBucketAssigner((id, context) -> id)
                        .build());
        env.execute();

        assertThat(committed(inner)).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(files(folder))
                .hasSameSizeAs(ids)
                .allMatch(file -> file.startsWith(inner) && !("/" + inner.relativize(file)).contains("/."));
    }

    @Test
    void aFailedJobLeavesNothingAndNoCharacterIsReplaced() throws Exception {
        env.fromData("plain", "\u6d41")
                .sinkTo(FileSink.forRowFormat(folder, new SimpleStringEncoder<String>("ISO-8859-1"))
                        .build());

        assertThatThrownBy(env::execute).hasMessageContaining("ISO-8859-1 lacks");
        assertThat(files(folder)).isEmpty();
    }

    @Test
    void utf16HasOneByteOrderMark() throws Exception {
        env.fromData("a", "b")
                .sinkTo(FileSink.forRowFormat(folder, new SimpleStringEncoder<String>("UTF-16"))
                        .withBucketAssigner(new BasePathBucketAssigner<>())
                        .build());
        env.execute();

        assertThat(Files.readString(files(folder).get(0), StandardCharsets.UTF_16))
                .isEqualTo("a\nb\n");
    }

    private FileSink.DefaultRowFormatBuilder<String> lines() {
        return FileSink.forRowFormat(folder, new SimpleStringEncoder<String>());
    }
}
