package dev.headrace.files;

import static dev.headrace.files.Outputs.await;
import static dev.headrace.files.Outputs.committed;
import static dev.headrace.files.Outputs.hidden;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.DataStreamSource;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.datastream.state.CheckpointListener;
import dev.headrace.files.sink.BasePathBucketAssigner;
import dev.headrace.files.sink.FileSink;
import dev.headrace.files.sink.OnCheckpointRollingPolicy;
import dev.headrace.files.sink.SimpleStringEncoder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole jobs from files to files, with checkpoints in a folder. */
class FileJobsTest {
    private static final List<String> NUMBERS =
            IntStream.range(0, 100_000).mapToObj(Integer::toString).toList();

    record Item(int number) {}

    @TempDir
    Path folder;

    private Path in;
    private Path out;

    /** Lets records through slowly, and fails for good once a checkpoint holds some of them. */
    static final class Interruption implements MapFunction<Item, Item>, CheckpointListener {
        private static final long serialVersionUID = 1L;

        private final boolean armed;
        private int seen;
        private int checkpointsSinceFirstRecord;

        Interruption(boolean armed) {
            this.armed = armed;
        }

        @Override
        public Item map(Item item) throws InterruptedException {
            if (armed) {
                seen++;
                Thread.sleep(1);
                if (checkpointsSinceFirstRecord >= 2) {
                    throw new SuppressRestartsException(new IOException("interrupted"));
                }
            }
            return item;
        }

        @Override
        public void notifyCheckpointComplete(long checkpointId) {
            checkpointsSinceFirstRecord += seen > 0 ? 1 : 0;
        }
    }

    @BeforeEach
    void makeFolders() throws IOException {
        in = Files.createDirectory(folder.resolve("in"));
        out = folder.resolve("out");
    }

    @Test
    void aJobGoesOnInsideAFileUnlessItsInputHasChanged() throws Exception {
        Path file = Files.writeString(in.resolve("a.csv"), "Title\nnumber\n" + String.join("\n", NUMBERS));
        assertThatThrownBy(() -> copy(in, true, 1)).hasStackTraceContaining("interrupted");
        List<String> before = committed(out);

        assertThatThrownBy(() -> copy(Files.createDirectory(folder.resolve("other")), false, 1))
                .hasMessageContainingAll("a.csv", "other");
        Files.writeString(in.resolve("b.csv"), "number\n-1");
        assertThatThrownBy(() -> copy(in, false, 1)).hasMessageContaining("b.csv was not there");
        Files.move(in.resolve("b.csv"), folder.resolve("b.csv"));
        Files.move(file, folder.resolve("a.csv"));
        Files.writeString(file, "number\n1");
        assertThatThrownBy(() -> copy(in, false, 1)).hasMessageContaining("a.csv has changed");
        Files.move(folder.resolve("a.csv"), file, StandardCopyOption.REPLACE_EXISTING);
        copy(in, false, 2);

        assertThat(before).isNotEmpty().hasSizeLessThan(NUMBERS.size());
        assertThat(committed(out).stream().sorted().toList())
                .isEqualTo(NUMBERS.stream().sorted().toList());
        assertThat(hidden(out)).isEmpty();
    }

    @Test
    void aBadRecordStopsTheJobWithoutRestartsUnlessDeadLettersAreRead() throws Exception {
        Path file = Files.writeString(in.resolve("a.csv"), "number\n1\ntwo\n3\n");
        assertThatThrownBy(() -> copy(in, false, 1))
                .hasCauseInstanceOf(BadRecordException.class)
                .hasMessageContaining(file + ", line 3, column 1 \"number\": \"two\" is not a number.");

        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        DataStreamSource<Item> items = env.fromSource(csv(in).build(), WatermarkStrategy.noWatermarks(), "items");
        items.map(Item::number).sinkTo(sink(folder.resolve("good")));
        items.deadLetters().map(DeadLetter::text).sinkTo(sink(folder.resolve("bad")));

        assertThat(env.execute().getDeadLetterCount()).isEqualTo(1);
        assertThat(committed(folder.resolve("good"))).containsExactly("1", "3");
        assertThat(committed(folder.resolve("bad"))).containsExactly("two");
    }

    @Test
    void aWatchedFolderGivesEachFileOnceAcrossRuns() throws Exception {
        deliver("a.csv", 1);
        deliver("b.csv", 2);
        try (JobClient job = watch()) {
            await(job, () -> committed(out).size() >= 2);
            deliver("b.csv", 30);
            await(job, () -> committed(out).size() >= 3);
            job.stopWithSavepoint(false, folder.resolve("savepoints").toString())
                    .get();
        }
        deliver("c.csv", 4);
        try (JobClient job = watch()) {
            await(job, () -> committed(out).contains("4"));
            Files.writeString(in.resolve("a.csv"), "5\n", StandardOpenOption.APPEND);

            assertThatThrownBy(job.getJobExecutionResult()::get).hasMessageContaining("a.csv has changed");
        }

        assertThat(committed(out)).containsExactlyInAnyOrder("1", "2", "30", "4");
    }

    @Test
    void aFileThatTakesTheNameOfADeletedOneIsNew() throws Exception {
        deliver("today.csv", 0);
        try (JobClient job = watch()) {
            for (int number = 1; number <= 5; number++) {
                int before = number;
                await(job, () -> committed(out).size() >= before);
                Files.delete(in.resolve("today.csv"));
                deliver("today.csv", number);
            }
            await(job, () -> committed(out).size() >= 6);
        }
        assertThat(committed(out)).containsExactlyInAnyOrder("0", "1", "2", "3", "4", "5");
    }

    @Test
    void checkpointsForgetFilesThatAreDeleted() throws Exception {
        String savepoint;
        try (JobClient job = watch()) {
            for (int number = 1; number <= 4; number++) {
                int count = number;
                Files.deleteIfExists(in.resolve("day-" + (number - 1) + ".csv"));
                deliver("day-" + number + ".csv", number);
                await(job, () -> committed(out).size() >= count);
            }
            savepoint = job.stopWithSavepoint(
                            false, folder.resolve("savepoints").toString())
                    .get();
        }
        assertThat(Files.readString(Path.of(savepoint, "state"), StandardCharsets.ISO_8859_1))
                .contains("day-4.csv")
                .doesNotContain("day-1.csv", "day-2.csv", "day-3.csv");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eventTimeAdvancesFromFileToFileIfTheyAreInOrderOfTime(boolean declared) throws Exception {
        for (int day = 0; day < 10; day++) {
            deliver(day + ".csv", day);
        }

        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1);
        DataStream<Long> watermarks = env.fromSource(
                        (declared ? csv(in).inOrderOfTime() : csv(in)).build(),
                        WatermarkStrategy.<Item>forMonotonousTimestamps()
                                .withTimestampAssigner((item, none) -> item.number()),
                        "items")
                .process(new Watermarks());
        assertThat(watermarks.executeAndCollect(10))
                .isEqualTo(LongStream.range(-2, 8)
                        .mapToObj(time -> declared && time >= -1 ? time : Long.MIN_VALUE)
                        .toList());
    }

    private static final class Watermarks extends ProcessFunction<Item, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Item item, Context context, Collector<Long> out) {
            out.collect(context.timerService().currentWatermark());
        }
    }

    private void deliver(String name, int number) throws IOException {
        Files.move(
                Files.writeString(in.resolve("." + name), "number\n" + number + "\n"),
                in.resolve(name),
                StandardCopyOption.ATOMIC_MOVE);
    }

    private JobClient watch() throws Exception {
        StreamExecutionEnvironment env = checkpointed(2);
        env.fromSource(
                        csv(in).monitorContinuously(Duration.ofMillis(10)).build(),
                        WatermarkStrategy.noWatermarks(),
                        "items")
                .map(Item::number)
                .sinkTo(sink(out));
        return env.executeAsync("watch");
    }

    private void copy(Path from, boolean interrupted, int parallelism) throws Exception {
        StreamExecutionEnvironment env = checkpointed(parallelism);
        env.fromSource(csv(from).build(), WatermarkStrategy.noWatermarks(), "items")
                .map(new Interruption(interrupted))
                .map(Item::number)
                .sinkTo(sink(out));
        env.execute("copy");
    }

    private StreamExecutionEnvironment checkpointed(int parallelism) {
        Configuration settings = new Configuration();
        settings.set(
                CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                folder.resolve("checkpoints").toString());
        settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMillis(20));
        return StreamExecutionEnvironment.getExecutionEnvironment(settings).setParallelism(parallelism);
    }

    private static FileSource.FileSourceBuilder<Item> csv(Path from) {
        return FileSource.forRecordStreamFormat(CsvReaderFormat.forPojo(Item.class), from);
    }

    private static <T> FileSink<T> sink(Path to) {
        return FileSink.forRowFormat(to, new SimpleStringEncoder<T>())
                .withBucketAssigner(new BasePathBucketAssigner<>())
                .withRollingPolicy(OnCheckpointRollingPolicy.build())
                .build();
    }
}
