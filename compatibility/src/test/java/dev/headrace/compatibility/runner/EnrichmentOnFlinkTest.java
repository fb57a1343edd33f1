package dev.headrace.compatibility.runner;

import static dev.headrace.compatibility.runner.OnFlink.onFlink;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.AsyncDataStream;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lookup join and async I/O on Flink, each through a failover. */
class EnrichmentOnFlinkTest {
    private static final int COUNT = 600;
    private static final AtomicBoolean FAIL = new AtomicBoolean();

    public record Product(long id, String name) {}

    /** It has the even ids below ten. */
    private record Products() implements LookupTable<Product> {
        @Override
        public TypeInformation<Product> rowType() {
            return TypeInformation.of(Product.class);
        }

        @Override
        public LookupReader<Product> open() {
            return new LookupReader<>() {
                @Override
                public void readAll(Rows<Product> rows) throws Exception {
                    for (long id = 0; id < 10; id += 2) {
                        rows.put(new Product(id, "product " + id));
                    }
                }

                @Override
                public void find(List<String> fields, List<Object> values, Rows<Product> rows) throws Exception {
                    readAll(rows);
                }
            };
        }
    }

    private static DataStream<Long> numbers(int parallelism) {
        var env = onFlink(
                parallelism, "restart-strategy.type", "fixed-delay", "restart-strategy.fixed-delay.delay", "10 ms");
        var source = new DataGeneratorSource<>(index -> index, COUNT, RateLimiterStrategy.perSecond(300), Types.LONG);
        return env.enableCheckpointing(100).fromSource(source, WatermarkStrategy.noWatermarks(), "numbers");
    }

    private static List<String> collectThroughAFailure(DataStream<String> results) throws Exception {
        FAIL.set(true);
        List<String> collected = results.map(text -> {
                    if (text.startsWith(COUNT / 3 + " ") && FAIL.getAndSet(false)) {
                        throw new IllegalStateException("Asked to fail.");
                    }
                    return text;
                })
                .executeAndCollect(2 * COUNT);
        assertThat(FAIL).isFalse();
        return collected;
    }

    static Stream<LookupCache> caches() {
        return Stream.of(LookupCache.heap(), LookupCache.rocksDb(), LookupCache.partial());
    }

    @ParameterizedTest
    @MethodSource("caches")
    void aLookupJoinFindsEachRow(LookupCache cache) throws Exception {
        DataStream<String> named = numbers(2)
                .lookupJoin(new Products())
                .where(number -> number % 10)
                .equalTo("id")
                .leftOuter()
                .cache(cache)
                .apply((number, product) -> number + " " + (product == null ? "none" : product.name()));

        assertThat(collectThroughAFailure(named))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, COUNT)
                        .mapToObj(number -> number + (number % 2 == 0 ? " product " + number % 10 : " none"))
                        .toList());
    }

    /** Requests take longer than the time between checkpoints, so each checkpoint holds some. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void asyncRequestsAreAnsweredOnceEach(boolean ordered) throws Exception {
        AsyncFunction<Long, String> doubling =
                (number, result) -> CompletableFuture.delayedExecutor(100 + number % 7 * 10, TimeUnit.MILLISECONDS)
                        .execute(() -> result.complete(List.of(number + " " + 2 * number)));
        var answers = ordered
                ? AsyncDataStream.orderedWait(numbers(1), doubling, 1, TimeUnit.MINUTES, 30)
                : AsyncDataStream.unorderedWait(numbers(2), doubling, 1, TimeUnit.MINUTES, 30);

        List<String> collected = collectThroughAFailure(answers.returns(String.class));

        List<String> expected = IntStream.range(0, COUNT)
                .mapToObj(number -> number + " " + 2 * number)
                .toList();
        assertThat(collected).containsExactlyInAnyOrderElementsOf(expected);
        if (ordered) {
            assertThat(collected).isEqualTo(expected);
        }
    }
}
