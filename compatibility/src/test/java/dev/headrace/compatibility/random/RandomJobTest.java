package dev.headrace.compatibility.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headrace.datastream.StreamExecutionEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A random job that is disturbed in every way commits just what it does when it is left alone.
 *
 * <p>{@code -Drandom.seed=N} runs the job of that seed, and {@code -Drandom.seed=fresh} one of a new seed. With {@code
 * -Drandom.jobs=M}, the seeds after it follow. A seed fixes the job and the disturbances but not the threads' timing, so
 * {@code -Drandom.repeat=R} runs each several times.
 */
class RandomJobTest {
    private static final int QUICK_JOBS = 6;
    private static final int SLOW_JOBS = 60;
    private static final int MOST_FAILURES = 5;
    private static final int DIFFERENCES_SHOWN = 10;

    private static final AtomicInteger FAILURES = new AtomicInteger();
    private static final Logger LOG = Logger.getLogger("dev.headrace.datastream");
    private static final Queue<String> LOGGED = new ConcurrentLinkedQueue<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void keepTheLogForFailures() {
        LOG.setFilter(entry -> !LOGGED.add(entry.getMessage()));
    }

    @AfterAll
    static void logAgain() {
        LOG.setFilter(null);
    }

    static LongStream seeds() {
        String asked = System.getProperty("random.seed");
        if (asked == null) {
            return LongStream.range(0, QUICK_JOBS);
        }
        long first = asked.equals("fresh") ? ThreadLocalRandom.current().nextLong(1L << 40) : Long.parseLong(asked);
        System.out.println("Random jobs from seed " + first);
        return LongStream.range(first, first + Integer.getInteger("random.jobs", 1))
                .flatMap(seed -> LongStream.generate(() -> seed).limit(Integer.getInteger("random.repeat", 1)));
    }

    static LongStream moreSeeds() {
        return LongStream.range(QUICK_JOBS, SLOW_JOBS);
    }

    @Tag("slow")
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("moreSeeds")
    @DisabledIfSystemProperty(named = "random.seed", matches = ".*")
    void soDoManyMore(long seed) {
        aDisturbedJobCommitsWhatAnUndisturbedOneDoes(seed);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aDisturbedJobCommitsWhatAnUndisturbedOneDoes(long seed) {
        assumeTrue(FAILURES.get() < MOST_FAILURES, "Enough jobs have failed, and each that hangs takes long.");
        LOGGED.clear();
        Stage calm = new Stage(false);
        DisturbedRun disturbed = new DisturbedRun(seed, folder);
        List<String> graph = List.of();
        try {
            var env = StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
            graph = RandomGraph.define(env, calm, seed, UnaryOperator.identity());
            env.execute();
            disturbed.run();

            assertThat(calm.output()).isNotEmpty();
            assertThat(differences(calm.output(), disturbed.stage.output())).isEmpty();
        } catch (Exception | AssertionError e) {
            FAILURES.incrementAndGet();
            throw new AssertionError(
                    "Failed with -Drandom.seed=%d: %s%n%nThe job:%n%s%n%nIts run:%n%s%n%nThe log:%n%s"
                            .formatted(
                                    seed,
                                    e,
                                    String.join("\n", graph),
                                    String.join("\n", disturbed.history),
                                    String.join("\n", LOGGED)),
                    e);
        }
    }

    /** Counts for each stream, and the first lines that differ. */
    private static List<String> differences(List<String> expected, List<String> actual) {
        Map<String, Integer> surplus = new TreeMap<>();
        expected.forEach(line -> surplus.merge(line, -1, Integer::sum));
        actual.forEach(line -> surplus.merge(line, 1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        Map<String, Integer> byStream = new TreeMap<>();
        surplus.forEach((line, count) -> byStream.merge(
                line.substring(0, line.indexOf(':')) + (count > 0 ? " has too many" : " lacks"),
                Math.abs(count),
                Integer::sum));
        return Stream.concat(
                        byStream.entrySet().stream(),
                        surplus.entrySet().stream().limit(DIFFERENCES_SHOWN))
                .map(Map.Entry::toString)
                .toList();
    }
}
