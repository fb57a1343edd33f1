package dev.headrace.compatibility;

import dev.headrace.datastream.AsyncDataStream;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.async.ResultFuture;
import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.CoreOptions;
import dev.headrace.datastream.config.RestartStrategyOptions;
import dev.headrace.datastream.config.StateBackendOptions;
import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.RateLimiter;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.state.CheckpointListener;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.files.sink.BasePathBucketAssigner;
import dev.headrace.files.sink.DefaultRollingPolicy;
import dev.headrace.files.sink.FileSink;
import dev.headrace.files.sink.SimpleStringEncoder;
import dev.headrace.memory.MemorySize;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The job that {@link KillTest} kills: running counts, windows, sessions and async calls, written to files. It prints a
 * line for each checkpoint that it completes.
 */
final class KilledJob {
    static final String NAME = "killed";
    private static final int KEYS = 997;

    private KilledJob() {}

    /** Takes a folder, the back end, the parallelism, the number of records, and how many a subtask may read, or -1. */
    public static void main(String[] args) throws Exception {
        describe(args, new Announce()).execute(NAME);
    }

    /** The filter sees every record first, and must keep it. */
    static StreamExecutionEnvironment describe(String[] args, FilterFunction<Long> watcher) {
        Path folder = Path.of(args[0]);
        long allowance = Long.parseLong(args[4]);
        Configuration config = new Configuration()
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        folder.resolve("checkpoints").toString())
                .set(CoreOptions.TMP_DIRS, folder.resolve("tmp").toString())
                .set(StateBackendOptions.STATE_BACKEND, args[1])
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none");
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(config)
                .setParallelism(Integer.parseInt(args[2]))
                .enableCheckpointing(10);
        env.getConfig().setAutoWatermarkInterval(5);

        RateLimiterStrategy rate = allowance < 0 ? RateLimiterStrategy.noOp() : subtasks -> limited(allowance);
        DataStream<Long> numbers = env.fromSource(
                        new DataGeneratorSource<>(n -> n, Long.parseLong(args[3]), rate, Types.LONG),
                        WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((n, none) -> n),
                        "numbers")
                .filter(watcher);
        DataStream<String> counts = numbers.map(n -> Tuple2.of(n % KEYS, 1L))
                .returns(Types.TUPLE(Types.LONG, Types.LONG))
                .keyBy(pair -> pair.f0)
                .sum(1)
                .map(pair -> "count " + pair);
        DataStream<String> windows = numbers.keyBy(n -> "key " + n % 13)
                .window(SlidingEventTimeWindows.of(Duration.ofMillis(300), Duration.ofMillis(100)))
                .reduce(Long::sum)
                .map(sum -> "window " + sum);
        DataStream<String> sessions = numbers.filter(n -> n % 400 < 300)
                .keyBy(n -> n % 5)
                .window(EventTimeSessionWindows.withGap(Duration.ofMillis(50)))
                .reduce(Long::sum)
                .map(sum -> "session " + sum);
        DataStream<String> answers =
                AsyncDataStream.unorderedWait(numbers.filter(n -> n % 10 == 0), new Answer(), 0, TimeUnit.SECONDS, 100);
        counts.union(windows, sessions, answers)
                .sinkTo(FileSink.forRowFormat(folder.resolve("output"), new SimpleStringEncoder<String>())
                        .withBucketAssigner(new BasePathBucketAssigner<>())
                        .withRollingPolicy(DefaultRollingPolicy.builder()
                                .withMaxPartSize(new MemorySize(20_000))
                                .build())
                        .build());
        return env;
    }

    /** Paces a subtask, and halts it before it could finish the job. */
    private static RateLimiter limited(long allowance) {
        RateLimiter pace = RateLimiterStrategy.perSecond((double) allowance).createRateLimiter(1);
        AtomicLong left = new AtomicLong(allowance);
        return records -> left.addAndGet(-records) < 0 ? new CompletableFuture<>() : pace.acquire(records);
    }

    private static final class Announce implements FilterFunction<Long>, CheckpointListener {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean filter(Long number) {
            return true;
        }

        @Override
        public void notifyCheckpointComplete(long checkpointId) {
            System.out.println(checkpointId);
        }
    }

    private static final class Answer implements AsyncFunction<Long, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public void asyncInvoke(Long number, ResultFuture<String> result) {
            CompletableFuture.delayedExecutor(number % 7, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> result.complete(List.of("answer " + number)));
        }
    }
}
