package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.memory.MemorySize;
import dev.headrace.types.TypeInformation;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The API and the partial cache. How caches follow a changing table is tested beside RocksDB, for all of them. */
class LookupJoinTest {
    record Product(int id, BigDecimal price, List<String> tags) {}

    /** Hands over the same list of tags for every row, as a reader may. */
    record Products(SharedHandle<List<Product>> rows, SharedHandle<List<Object>> asked)
            implements LookupTable<Product> {
        Products(Product... rows) {
            this(SharedHandle.of(new CopyOnWriteArrayList<>(rows)), SharedHandle.of(new CopyOnWriteArrayList<>()));
        }

        @Override
        public TypeInformation<Product> rowType() {
            return TypeInformation.of(Product.class);
        }

        @Override
        public LookupReader<Product> open() {
            return new LookupReader<>() {
                @Override
                public void readAll(Rows<Product> out) throws Exception {
                    List<String> reused = new ArrayList<>();
                    for (Product row : rows.get()) {
                        reused.addAll(row.tags());
                        out.put(new Product(row.id(), row.price(), reused));
                        reused.clear();
                    }
                }

                @Override
                public void find(List<String> fields, List<Object> values, Rows<Product> out) throws Exception {
                    asked.get().add(values.get(0));
                    readAll(out);
                }
            };
        }
    }

    private static final Duration LONG = Duration.ofDays(1);

    private final StreamExecutionEnvironment env =
            StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
    private final Products products = new Products(product(1, "a"), product(2, "b"), product(2, "c"));

    private static Product product(int id, String tag) {
        return new Product(id, new BigDecimal(id + ".50"), List.of(tag));
    }

    static List<LookupCache> caches() {
        return List.of(LookupCache.full(), LookupCache.partial());
    }

    private LookupJoin<Long, Product>.EqualTo byId(Long... keys) {
        return env.fromData(keys)
                .lookupJoin(products)
                .where(key -> key < 0 ? null : key)
                .equalTo("id");
    }

    private static List<String> results(LookupJoin<Long, Product>.EqualTo join) throws Exception {
        return join.apply((key, row) -> key + (row == null ? "-" : row.tags().get(0)))
                .executeAndCollect(10_000);
    }

    @ParameterizedTest
    @MethodSource("caches")
    void anInnerJoinDropsRecordsWithoutRowsAndALeftOneKeepsThem(LookupCache cache) throws Exception {
        // The fourth key is 1 if it is cut to an int.
        Long[] keys = {2L, 3L, -1L, (1L << 32) + 1, 1L};

        assertThat(results(byId(keys).cache(cache))).containsExactly("2b", "2c", "1a");
        assertThat(results(byId(keys)
                        .cache(cache)
                        .leftOuter()
                        .filter(row -> !row.tags().contains("a"))
                        .filter(row -> !row.tags().contains("b"))))
                .containsExactly("2c", "3-", "-1-", "4294967297-", "1-");
    }

    @ParameterizedTest
    @MethodSource("caches")
    void aChangeToARowReachesNoOtherRecord(LookupCache cache) throws Exception {
        env.getConfig().enableObjectReuse();

        assertThat(byId(1L, 1L, 1L)
                        .cache(cache)
                        .apply((key, row) -> {
                            row.tags().add("joined");
                            return row;
                        })
                        .map(row -> row.tags().add("mapped") ? row.tags().toString() : "")
                        .executeAndCollect(3))
                .containsOnly("[a, joined, mapped]");
    }

    @ParameterizedTest
    @MethodSource("caches")
    void decimalsAreEqualWhateverTheirScale(LookupCache cache) throws Exception {
        assertThat(env.fromData("1.5", "1.500", "15")
                        .lookupJoin(products)
                        .where(text -> new BigDecimal(text))
                        .equalTo("price")
                        .cache(cache)
                        .apply((text, row) -> text)
                        .executeAndCollect(3))
                .containsExactly("1.5", "1.500");
    }

    @Test
    void resultsCarryTheTimeOfTheirRecord() throws Exception {
        assertThat(env.fromData(2L)
                        .assignTimestampsAndWatermarks(
                                WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((key, before) -> 42))
                        .lookupJoin(products)
                        .where(key -> key)
                        .equalTo("id")
                        .apply((key, row) -> key)
                        .process(new Times())
                        .executeAndCollect(3))
                .containsExactly(42L, 42L);
    }

    static final class Times extends ProcessFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Long value, Context context, Collector<Long> out) {
            out.collect(context.timestamp());
        }
    }

    @Test
    void keysThatCannotBeEqualAreRefusedWhenTheJobIsBuilt() {
        LookupJoin<String, Product>.Where<String> join =
                env.fromData("1").lookupJoin(products).where(text -> text);

        assertThatThrownBy(() -> join.equalTo("id"))
                .isInstanceOf(InvalidProgramException.class)
                .hasMessageContainingAll("String", "\"id\"", "Integer");
        assertThatThrownBy(() -> join.equalTo("id", "price")).hasMessageContaining("equalTo names 2 fields");
        assertThatThrownBy(() -> join.equalTo("tags")).hasMessageContaining("cannot be part of a lookup key");
        assertThatThrownBy(() -> join.equalTo("name")).hasMessageContainingAll("name", "price");
    }

    @Test
    void aTableTooLargeForTheHeapCacheFailsWithTheCure() {
        assertThatThrownBy(() -> results(byId(1L).cache(LookupCache.heap().withHeapLimit(new MemorySize(300)))))
                .hasMessageContaining("LookupCache.rocksDb()");
        assertThatThrownBy(() -> results(byId(1L).cache(LookupCache.rocksDb())))
                .hasMessageContaining("headrace-rocksdb; add that dependency");
    }

    @Test
    void aPartialCacheAsksOnceForRowsAndForMisses() throws Exception {
        results(byId(1L, 9L, 1L, 9L).cache(LookupCache.partial().withTtl(LONG).withMissTtl(LONG)));

        assertThat(products.asked().get()).containsExactly(1, 9);
    }

    @Test
    void aMissIsForgottenLongBeforeRowsAre() throws Exception {
        SharedHandle<List<Product>> rows = products.rows();
        DataStream<Long> keys = env.fromSequence(0, 3).map(step -> {
            if (step == 2) {
                rows.get().set(0, product(1, "changed"));
                rows.get().add(product(9, "new"));
                // At least this long: the default for misses.
                Thread.sleep(1_001);
            }
            return step % 2 == 0 ? 9L : 1L;
        });

        assertThat(results(keys.lookupJoin(products)
                        .where(key -> key)
                        .equalTo("id")
                        .leftOuter()
                        .cache(LookupCache.partial().withTtl(LONG))))
                .containsExactly("9-", "1a", "9new", "1a");
    }

    @Test
    void rowsAreReadAgainAfterTheirTimeToLive() throws Exception {
        DataStream<Long> keys = env.fromData(1L, 1L).filter(key -> {
            Thread.sleep(5);
            return true;
        });

        results(keys.lookupJoin(products)
                .where(key -> key)
                .equalTo("id")
                .cache(LookupCache.partial().withTtl(Duration.ofMillis(1))));

        assertThat(products.asked().get()).containsExactly(1, 1);
    }

    @Test
    void aFullPartialCacheKeepsTheKeyInUseAndDropsTheOthers() throws Exception {
        Long[] keys = IntStream.range(0, 400)
                .mapToObj(i -> i % 2 == 0 ? 1L : 100L + i % 200)
                .toArray(Long[]::new);

        results(byId(keys)
                .cache(LookupCache.partial().withTtl(LONG).withMissTtl(LONG).withHeapLimit(new MemorySize(2_000))));

        assertThat(products.asked().get()).containsOnlyOnce(1).hasSize(1 + 200);
    }
}
