package dev.headrace.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.lookup.LookupReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JdbcUpsertSinkTest {
    private static final String TOTALS =
            "CREATE TABLE totals (region VARCHAR(30), \"day\" INT, \"order\" BIGINT, PRIMARY KEY (\"day\", region))";

    record Total(String region, int day, Long order) {}

    record Key(String region, int day) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Everything(
            int id,
            Boolean flag,
            Short small,
            Double ratio,
            BigDecimal price,
            BigInteger huge,
            byte[] data,
            UUID uuid,
            TimeUnit unit,
            LocalDate born,
            LocalDateTime seen,
            Instant zoned,
            Instant plain) {}

    @TempDir
    Path folder;

    private final StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();

    public static final class Counter {
        public long id;
    }

    @Test
    void aReusedObjectGivesARowEachTime() throws Exception {
        try (TestDatabase test = new TestDatabase(Engine.H2, folder)) {
            test.execute("CREATE TABLE counters (id BIGINT PRIMARY KEY)");
            env.setParallelism(1).getConfig().enableObjectReuse();
            env.fromData(3L)
                    .<Counter>flatMap((count, out) -> {
                        Counter reused = new Counter();
                        for (; reused.id < count; reused.id++) {
                            out.collect(reused);
                        }
                    })
                    .returns(Counter.class)
                    .sinkTo(JdbcUpsertSink.into(test.database, "counters", Counter.class));
            env.execute();

            assertThat(test.query("SELECT id FROM counters")).containsExactlyInAnyOrder("0", "1", "2");
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void theLastRecordOfEachKeyStands(Engine engine) throws Exception {
        Random random = new Random(3);
        List<String> regions = List.of("north", "'); DROP TABLE totals; --", "?");
        List<Total> records = new ArrayList<>();
        Map<String, Long> expected = new TreeMap<>();
        for (long i = 0; i < 500; i++) {
            Total total = new Total(regions.get(random.nextInt(3)), random.nextInt(20), i % 7 == 0 ? null : i);
            records.add(total);
            expected.put(total.region() + "|" + total.day(), total.order());
        }
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(TOTALS);
            env.fromData(records)
                    .keyBy(Total::day)
                    .sinkTo(JdbcUpsertSink.into(test.database, "totals", Total.class)
                            .withBatchSize(7))
                    .setParallelism(2);
            env.execute();

            assertThat(test.query("SELECT * FROM totals"))
                    .containsExactlyInAnyOrderElementsOf(expected.entrySet().stream()
                            .map(entry -> entry.getKey() + "|" + entry.getValue())
                            .toList());
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void aRecordThatIsAllKeyLeavesOtherColumnsAlone(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(TOTALS, "INSERT INTO totals VALUES ('a', 1, 5)");
            env.setParallelism(1)
                    .fromData(new Key("a", 1), new Key("b", 1))
                    .sinkTo(JdbcUpsertSink.into(test.database, "totals", Key.class));
            env.execute();

            assertThat(test.query("SELECT * FROM totals ORDER BY region")).containsExactly("a|1|5", "b|1|null");
        }
    }

    @Test
    void everyTypeComesBackAsItWasWritten() throws Exception {
        Instant time = Instant.parse("2026-03-29T01:30:00.123456Z");
        List<Everything> rows = List.of(
                new Everything(
                        1,
                        false,
                        (short) -3,
                        0.1,
                        new BigDecimal("12.50"),
                        BigInteger.TEN.pow(25),
                        new byte[] {0, -1},
                        new UUID(1, 2),
                        TimeUnit.DAYS,
                        LocalDate.of(1969, 12, 31),
                        LocalDateTime.of(2026, 3, 29, 2, 30),
                        time,
                        time),
                new Everything(2, null, null, null, null, null, null, null, null, null, null, null, null));
        try (TestDatabase test = new TestDatabase(Engine.H2, folder)) {
            test.execute("""
                    CREATE TABLE t (id INT PRIMARY KEY, flag BOOLEAN, small SMALLINT, ratio DOUBLE PRECISION,
                      price DECIMAL(9, 2), huge DECIMAL(30), data BYTEA, uuid UUID, unit VARCHAR(9), born DATE,
                      seen TIMESTAMP, zoned TIMESTAMP WITH TIME ZONE, plain TIMESTAMP)""");
            env.fromData(rows).sinkTo(JdbcUpsertSink.into(test.database, "t", Everything.class));
            env.execute();

            List<Everything> read = new ArrayList<>();
            try (LookupReader<Everything> reader =
                    JdbcTable.of(test.database, "t", Everything.class).open()) {
                reader.readAll(read::add);
            }
            assertThat(read)
                    .usingRecursiveComparison()
                    .ignoringCollectionOrder()
                    .isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void aQuietStreamIsFlushedAndALostConnectionOpenedAgain(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            writeOneByOne(test, Duration.ofMillis(1));
        }
    }

    @Test
    void aCheckpointFlushesTheBatch() throws Exception {
        env.enableCheckpointing(10);
        try (TestDatabase test = new TestDatabase(Engine.H2, folder)) {
            writeOneByOne(test, Duration.ofDays(1));
        }
    }

    private void writeOneByOne(TestDatabase test, Duration flushInterval) throws Exception {
        test.execute(TOTALS);
        JobClient job;
        try (PushSource<Total> totals = new PushSource<>(Total.class)) {
            env.setParallelism(1)
                    .fromSource(totals, WatermarkStrategy.noWatermarks(), "Totals")
                    .sinkTo(JdbcUpsertSink.into(test.database, "totals", Total.class)
                            .withFlushInterval(flushInterval));
            job = env.executeAsync();
            for (long value = 0; value < 2; value++) {
                totals.push(new Total("a", 1, value));
                test.awaitRows("SELECT * FROM totals", "a|1|" + value);
                test.dropOtherConnections();
            }
        }
        job.getJobExecutionResult().get();
    }

    @Test
    void aKeyMustBeKnownAndPresent() throws Exception {
        try (TestDatabase test = new TestDatabase(Engine.H2, folder)) {
            test.execute("CREATE TABLE t (region VARCHAR UNIQUE, \"day\" INT)");
            JdbcUpsertSink<Key> sink = JdbcUpsertSink.into(test.database, "t", Key.class);

            env.fromData(new Key("a", 1)).sinkTo(sink);
            assertThatThrownBy(env::execute).hasMessageContaining("withKey");
            env.fromData(new Key(null, 1)).sinkTo(sink.withKey("region"));
            assertThatThrownBy(env::execute).hasMessageContaining("column REGION: the key is null");
            assertThatThrownBy(() -> sink.withKey("area")).hasMessageContaining("[region, day]");
        }
    }
}
