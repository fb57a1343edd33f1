package dev.headrace.rocksdb.lookup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.memory.MemorySize;
import dev.headrace.rocksdb.lookup.LoggedTable.Item;
import dev.headrace.testkit.LookupProbe;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every cache against the same model, since RocksDB's must not be told from the others by its results. */
class LookupCachesTest {
    private static final List<String> SHOPS = List.of("", "a", "ab", "é€");
    private static final List<Long> GROUPS = List.of(-1L, 0L, 255L, 256L, Long.MAX_VALUE);
    private static final int IDS = 5;

    enum Kind {
        HEAP(LookupCache.heap()),
        ROCKSDB(LookupCache.rocksDb()),
        ROCKSDB_WITH_FEW_HOT_ROWS(LookupCache.rocksDb().withHeapLimit(new MemorySize(1_000))),
        PARTIAL(LookupCache.partial().withTtl(Duration.ZERO));

        @SuppressWarnings("ImmutableEnumChecker")
        final LookupCache cache;

        Kind(LookupCache cache) {
            this.cache = cache;
        }
    }

    @Property(tries = 8, seed = "7")
    void aUniqueKeyFollowsTheTable(@ForAll Kind kind, @ForAll long seed) throws Exception {
        List<Tuple2<Long, String>> keys = SHOPS.stream()
                .flatMap(shop -> Stream.iterate(0L, id -> id + 1).limit(IDS).map(id -> Tuple2.of(id, shop)))
                .toList();
        check(
                kind,
                seed,
                Types.TUPLE(Types.LONG, Types.STRING),
                keys,
                item -> Tuple2.of((long) item.id(), item.shop()),
                "id",
                "shop");
    }

    @Property(tries = 8, seed = "7")
    void rowsMoveBetweenSharedKeys(@ForAll Kind kind, @ForAll long seed) throws Exception {
        check(kind, seed, Types.LONG, GROUPS, Item::group, "group");
    }

    @Property(tries = 8, seed = "7")
    void aKeyDoesNotMatchThoseThatStartWithIt(@ForAll Kind kind, @ForAll long seed) throws Exception {
        check(kind, seed, Types.STRING, SHOPS, Item::shop, "shop");
    }

    private static <K> void check(
            Kind kind, long seed, TypeInformation<K> keyType, List<K> keys, Function<Item, K> keyOf, String... fields)
            throws Exception {
        Random random = new Random(seed);
        LoggedTable table = new LoggedTable();
        change(table, random);
        try (LookupProbe<K, Item> join = new LookupProbe<>(
                table.table(),
                keyType,
                where -> where.equalTo(fields).cache(kind.cache).filter(LookupCachesTest::isListed))) {
            for (int round = 0; round < 8; round++) {
                // Three times: to be noticed, to be admitted to the hot cache, and to come from there.
                for (int i = 0; i < 3 * keys.size(); i++) {
                    K key = keys.get(i / 3);
                    assertThat(join.rowsOf(key))
                            .containsExactlyInAnyOrderElementsOf(table.items().stream()
                                    .filter(item -> isListed(item) && key.equals(keyOf.apply(item)))
                                    .toList());
                }
                change(table, random);
                if (round == 4) {
                    table.expireLog();
                }
                if (kind != Kind.PARTIAL) {
                    table.awaitRefresh();
                }
            }
        }
        assertThat(table.loads()).isEqualTo(kind == Kind.PARTIAL ? 0 : 2);
    }

    private static boolean isListed(Item item) {
        return !item.label().equals("0");
    }

    private static void change(LoggedTable table, Random random) {
        for (int i = 0; i < 15; i++) {
            String shop = SHOPS.get(random.nextInt(SHOPS.size()));
            Long group = random.nextInt(6) == 0 ? null : GROUPS.get(random.nextInt(GROUPS.size()));
            if (random.nextInt(4) == 0) {
                table.delete(shop, random.nextInt(IDS));
            } else {
                table.put(new Item(shop, random.nextInt(IDS), group, Integer.toString(random.nextInt(5))));
            }
        }
    }

    @Test
    void aRowNeitherVanishesNorGoesBackWhileItIsUpdatedAndReloaded() throws Exception {
        LoggedTable table = new LoggedTable();
        table.put(new Item("a", 1, 7L, "0"));
        try (LookupProbe<Long, Item> join = LookupProbe.of(table.table(), Long.class, LookupCache.rocksDb(), "group")) {
            int seen = 0;
            for (int version = 1; version <= 1_000; version++) {
                table.put(new Item("a", 1, 7L, Integer.toString(version)));
                if (version % 100 == 0) {
                    table.expireLog();
                }
                List<Item> rows = join.rowsOf(7L);
                assertThat(rows).hasSize(1);
                assertThat(Integer.parseInt(rows.get(0).label())).isBetween(seen, version);
                seen = Integer.parseInt(rows.get(0).label());
            }
            join.awaitRows(7L, table.items());
        }
    }

    @Test
    void aPassingFailureIsBridgedAndALastingOneFailsTheJob() throws Exception {
        LoggedTable table = new LoggedTable();
        try (LookupProbe<Long, Item> join = LookupProbe.of(table.table(), Long.class, LookupCache.full(), "group")) {
            assertThat(join.rowsOf(7L)).isEmpty();
            table.failNext(2);
            table.put(new Item("a", 1, 7L, "late"));
            table.awaitRefresh();
            assertThat(join.rowsOf(7L)).isEqualTo(table.items());

            table.failNext(3);
            assertThatThrownBy(() -> join.await(7L, List::isEmpty))
                    .hasMessageContaining("Lookup Join")
                    .hasMessageContaining("The table is away.");
        }
    }

    /** Opens after the join that it is chained to, and so keeps a subtask from ending before all have the cache. */
    static final class AllOpen extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        private final SharedHandle<CountDownLatch> unopened;

        AllOpen(SharedHandle<CountDownLatch> unopened) {
            this.unopened = unopened;
        }

        @Override
        public void open(OpenContext context) throws InterruptedException {
            unopened.get().countDown();
            unopened.get().await();
        }

        @Override
        public Long map(Long key) {
            return key;
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"STREAMING", "BATCH"})
    void eightSubtasksShareOneCopyAndLeaveNothingOnDisk(RuntimeExecutionMode mode, @TempDir Path temp)
            throws Exception {
        LoggedTable table = new LoggedTable();
        for (int id = 0; id < 2_000; id++) {
            table.put(new Item("a", id, (long) id / 2, "x".repeat(500)));
        }
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(
                Configuration.fromMap(Map.of("io.tmp.dirs", temp.toString())));
        env.setParallelism(8).setRuntimeMode(mode);

        // The heap limit shows that the default is RocksDB: a heap cache would refuse this table.
        List<Integer> ids = env.fromSequence(0, 1_499)
                .keyBy(key -> key)
                .map(new AllOpen(SharedHandle.of(new CountDownLatch(mode == RuntimeExecutionMode.BATCH ? 0 : 8))))
                .lookupJoin(table.table())
                .where(key -> key)
                .equalTo("group")
                .cache(LookupCache.full().withHeapLimit(new MemorySize(10_000)))
                .apply((key, item) -> item.id())
                .executeAndCollect(Integer.MAX_VALUE);

        assertThat(ids).hasSize(2_000).doesNotHaveDuplicates();
        if (mode == RuntimeExecutionMode.STREAMING) {
            assertThat(table.loads()).isEqualTo(1);
        }
        try (Stream<Path> left = Files.walk(temp)) {
            assertThat(left.filter(file -> file.endsWith("db"))).isEmpty();
        }
    }
}
