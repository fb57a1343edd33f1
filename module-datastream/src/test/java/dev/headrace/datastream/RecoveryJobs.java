package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the tests of restarts and of resuming share. */
final class RecoveryJobs {
    private static final int KEYS = 7;
    private static final int WINDOW = 50;

    private RecoveryJobs() {}

    /** The settings come as a key, then its value. */
    static StreamExecutionEnvironment environment(int parallelism, Object... settings) {
        Configuration config = new Configuration();
        for (int i = 0; i < settings.length; i += 2) {
            config.setString(settings[i].toString(), settings[i + 1].toString());
        }
        return StreamExecutionEnvironment.getExecutionEnvironment(config).setParallelism(parallelism);
    }

    /** With a checkpoint after another, and restarts at once. */
    static StreamExecutionEnvironment restarting(int parallelism, int restarts) {
        return environment(
                        parallelism,
                        "restart-strategy.type",
                        "fixed-delay",
                        "restart-strategy.fixed-delay.attempts",
                        restarts,
                        "restart-strategy.fixed-delay.delay",
                        "0 ms")
                .enableCheckpointing(1);
    }

    /** A running count and windowed sums by key, whose lines do not depend on the order of the numbers. */
    static DataStream<String> report(DataStream<Long> numbers) {
        DataStream<String> counts = numbers.map(n -> Tuple2.of(n % KEYS, 1L))
                .returns(Types.TUPLE(Types.LONG, Types.LONG))
                .keyBy(pair -> pair.f0)
                .sum(1)
                .map(pair -> "count " + pair);
        return counts.union(numbers.keyBy(n -> n % KEYS)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(WINDOW)))
                .reduce(Long::sum)
                .map(sum -> "sum " + sum));
    }

    /** Sorted. */
    static List<String> expectedReport(long count) {
        List<String> lines = new ArrayList<>();
        Map<Long, Long> sums = new HashMap<>();
        for (long n = 0; n < count; n++) {
            lines.add("count (" + n % KEYS + "," + (n / KEYS + 1) + ")");
            sums.merge(n / WINDOW * KEYS + n % KEYS, n, Long::sum);
        }
        sums.values().forEach(sum -> lines.add("sum " + sum));
        lines.sort(null);
        return lines;
    }

    static void assertNoThreadsLeft() throws InterruptedException {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("headrace ")) {
                thread.join(30_000);
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
    }

    /** Fails once at each of the numbers, and counts what it lets through. */
    static final class FailAt extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        private final SharedHandle<Set<Long>> faulty;

        FailAt(Collection<Long> numbers) {
            faulty = SharedHandle.of(Collections.synchronizedSet(new HashSet<>(numbers)));
        }

        @Override
        public Long map(Long number) throws IOException {
            if (faulty.get().remove(number)) {
                throw new IOException("fault at " + number);
            }
            getRuntimeContext().getLongCounter("passed").add(1L);
            return number;
        }
    }
}
