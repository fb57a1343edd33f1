package dev.headrace.compatibility;

import dev.headrace.datastream.AsyncDataStream;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.files.FileSource;
import dev.headrace.files.TextLineInputFormat;
import dev.headrace.files.sink.BasePathBucketAssigner;
import dev.headrace.files.sink.DefaultRollingPolicy;
import dev.headrace.files.sink.FileSink;
import dev.headrace.files.sink.SimpleStringEncoder;
import dev.headrace.memory.MemorySize;
import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * The job of the kept savepoints, which must stay as it is. It reads the numbers below 500 from files, a sequence and given
 * elements, looks each up, sums them in windows, and writes both to files.
 */
final class SavedJob {

    private static final int KEYS = 7;

    private SavedJob() {}

    static void writeInput(Path folder) throws IOException {
        Path in = Files.createDirectories(folder.resolve("in"));
        for (int first = 0; first < 200; first += 50) {
            StringBuilder lines = new StringBuilder();
            numbers(first, first + 50).forEach(number -> lines.append(number).append('\n'));
            Files.setLastModifiedTime(
                    Files.writeString(in.resolve(first + ".txt"), lines), FileTime.fromMillis(1_000_000_000_000L));
        }
    }

    /** {@code pace} sees each number in its source's thread, and must let it through. Most operators have no uid. */
    static void define(
            StreamExecutionEnvironment env,
            Path folder,
            FilterFunction<Long> pace,
            AsyncFunction<Long, String> lookUp) {
        FileSource<String> files = FileSource.forRecordStreamFormat(new TextLineInputFormat(), folder.resolve("in"))
                .build();
        List<Set<Long>> sets = numbers(450, 500).stream().map(Set::of).toList();
        DataStream<Long> numbers = env.fromSource(files, WatermarkStrategy.noWatermarks(), "files")
                .map(Long::valueOf)
                .filter(pace)
                .union(
                        env.fromSequence(200, 399).filter(pace),
                        env.fromData(numbers(400, 450))
                                .name("elements")
                                .filter(pace)
                                .setParallelism(1),
                        env.fromData(sets, TypeInformation.of(new TypeHint<Set<Long>>() {}))
                                .name("sets")
                                .map(set -> set.iterator().next())
                                .returns(Types.LONG)
                                .setParallelism(1)
                                .filter(pace)
                                .setParallelism(1));
        DataStream<String> answers = AsyncDataStream.unorderedWait(numbers, lookUp, 0, TimeUnit.SECONDS, 500)
                .returns(Types.STRING)
                .uid("look-up");
        DataStream<String> sums = numbers.assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Long>forBoundedOutOfOrderness(Duration.ofSeconds(1))
                                .withTimestampAssigner((number, none) -> number))
                .keyBy(number -> number % KEYS)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .reduce(Long::sum)
                .map(sum -> "sum " + sum);
        answers.union(sums)
                .sinkTo(FileSink.forRowFormat(folder.resolve("out"), new SimpleStringEncoder<String>())
                        .withBucketAssigner(new BasePathBucketAssigner<>())
                        .withRollingPolicy(DefaultRollingPolicy.builder()
                                .withMaxPartSize(new MemorySize(300))
                                .build())
                        .build());
    }

    /** In no particular order. */
    static List<String> expectedOutput() {
        List<String> lines = new ArrayList<>();
        long[] sums = new long[KEYS];
        for (long number : numbers(0, 500)) {
            lines.add("answer " + number);
            sums[(int) (number % KEYS)] += number;
        }
        LongStream.of(sums).forEach(sum -> lines.add("sum " + sum));
        return lines;
    }

    private static List<Long> numbers(long first, long end) {
        return LongStream.range(first, end).boxed().toList();
    }
}
