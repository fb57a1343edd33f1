package dev.headrace.jdbc;

import static dev.headrace.jdbc.TestDatabase.traceOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.testkit.LookupProbe;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Servers that are full, locked, restarted or silent. These jobs have no restarts to hide behind. */
@OnServers
class OutagesTest {
    private static final String TABLE = "CREATE TABLE t (id BIGINT PRIMARY KEY, name VARCHAR(9))";
    private static final String ROWS = "SELECT * FROM t ORDER BY id";
    private static final Duration SHORT = Duration.ofMillis(700);
    private static final LookupCache UNCACHED = LookupCache.partial().withTtl(Duration.ZERO);

    record Named(long id, String name) {}

    @TempDir
    Path folder;

    private final Logger log = Logger.getLogger("dev.headrace.jdbc");
    private final Semaphore warnings = new Semaphore(0);
    private final PushSource<Named> records = new PushSource<>(Named.class);

    @BeforeEach
    void countWarnings() {
        log.setFilter(warning -> {
            warnings.release();
            return false;
        });
    }

    @AfterEach
    void showWarningsAgain() {
        log.setFilter(null);
    }

    private JobClient writeAsTheyCome(JdbcDatabase database, int batchSize) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1)
                .fromSource(records, WatermarkStrategy.noWatermarks(), "Records")
                .sinkTo(JdbcUpsertSink.into(database, "t", Named.class)
                        .withBatchSize(batchSize)
                        .withFlushInterval(Duration.ofDays(1)));
        return env.executeAsync();
    }

    private static LookupProbe<Long, Named> probe(JdbcDatabase database, LookupCache cache) throws Exception {
        return LookupProbe.of(JdbcTable.of(database, "t", Named.class), Long.class, cache, "id");
    }

    private static JdbcDatabase through(Line line, TestDatabase test) {
        return JdbcDatabase.at(test.urlAt(line.address(), test.name, test.administrator()));
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void tooManyConnectionsAreWaitedOut(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(TABLE);
            JdbcDatabase limited =
                    test.asNewUser(engine.isMySql() ? "WITH MAX_USER_CONNECTIONS 1" : "CONNECTION LIMIT 1", "ALL ON t");
            Connection theOnlyOne = limited.connect();
            try (JobClient job = writeAsTheyCome(limited, 1)) {
                records.push(new Named(1, "a"));
                warnings.acquire();
                theOnlyOne.close();
                job.drain().get();
            }
            assertThat(test.query(ROWS)).containsExactly("1|a");
        }
    }

    /** The property is a command that takes {@code restart} and the server's name. */
    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    @EnabledIfSystemProperty(named = "jdbc.restart", matches = ".+")
    void aRestartOfTheServerIsWaitedOut(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(TABLE, "INSERT INTO t VALUES (0, 'first')");
            long written = 0;
            try (JobClient job = writeAsTheyCome(test.database, 1);
                    var join = probe(test.database, UNCACHED)) {
                assertThat(join.rowsOf(0L)).hasSize(1);
                Process restart = new ProcessBuilder(System.getProperty("jdbc.restart"), "restart", engine.driver())
                        .redirectErrorStream(true)
                        .redirectOutput(folder.resolve("restart.log").toFile())
                        .start();
                while (restart.isAlive()) {
                    records.push(new Named(++written, "more"));
                    assertThat(join.rowsOf(0L)).hasSize(1);
                }
                assertThat(restart.exitValue()).isZero();
                job.drain().get();
            }
            test.reconnect();
            assertThat(test.query("SELECT COUNT(*) FROM t WHERE id > 0")).containsExactly("" + written);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void aDeadlockIsTriedAgain(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(TABLE, "INSERT INTO t VALUES (1, ''), (2, ''), (3, ''), (4, ''), (5, '')");
            try (Connection other = test.connect();
                    Statement statement = other.createStatement();
                    JobClient job = writeAsTheyCome(test.database, 2)) {
                other.setAutoCommit(false);
                // MySQL gives up the transaction that has done less, and PostgreSQL the one that looks first.
                statement.execute(engine.isMySql() ? "DO 0" : "SET deadlock_timeout = '1min'");
                statement.execute("UPDATE t SET name = 'other' WHERE id > 1");
                records.push(new Named(1, "sink"));
                records.push(new Named(2, "sink"));
                // Until the sink holds the first row.
                test.awaitRows("SELECT id FROM t WHERE id = 1 FOR UPDATE SKIP LOCKED");
                statement.execute("UPDATE t SET name = 'other' WHERE id = 1");
                other.commit();
                job.drain().get();
            }
            assertThat(test.query(ROWS)).startsWith("1|sink", "2|sink", "3|other");
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void aConnectionThatGoesSilentIsReplaced(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder);
                Line line = new Line(engine.address())) {
            test.execute(TABLE);
            JdbcDatabase database = through(line, test).withTimeout(SHORT.multipliedBy(2));
            try (JobClient job = writeAsTheyCome(database, 1);
                    var join = probe(database, UNCACHED)) {
                records.push(new Named(1, "a"));
                join.awaitRows(1L, List.of(new Named(1, "a")));
                line.silence(false);
                records.push(new Named(2, "b"));
                join.awaitRows(2L, List.of(new Named(2, "b")));
                job.drain().get();
            }
            assertThat(warnings.availablePermits()).isGreaterThanOrEqualTo(2);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void aServerThatStaysSilentFailsTheJob(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder);
                Line line = new Line(engine.address())) {
            line.silence(true);
            try (JobClient job = writeAsTheyCome(through(line, test).withTimeout(SHORT), 1)) {
                assertThat(traceOf(job.getJobExecutionResult()::get)).contains("Table t", "no answer for 700 ms");
            }
        }
    }

    /** MariaDB's driver cannot abort a read, so there only the time-out ends it. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aJobThatWaitsForASilentServerCanBeCancelled(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder);
                Line line = new Line(engine.address())) {
            test.execute(TABLE);
            JobClient job = writeAsTheyCome(through(line, test).withTimeout(Duration.ofHours(1)), 1);
            records.push(new Named(1, "a"));
            test.awaitRows(ROWS, "1|a");
            line.silence(true);
            records.push(new Named(2, "b"));
            line.awaitSwallowed();

            job.close();

            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> Stream.of(thread.getStackTrace())
                            .anyMatch(frame -> frame.getClassName().equals(TableWriter.class.getName())));
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void aRefreshThatIsLockedOutFailsTheJobAndLeavesNothingWaiting(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(TABLE, "INSERT INTO t VALUES (1, 'old')");
            LookupCache eager = LookupCache.heap().withRefreshInterval(Duration.ofMillis(5));
            try (var join = probe(test.database.withTimeout(SHORT), eager);
                    Connection other = test.connect();
                    Statement statement = other.createStatement()) {
                assertThat(join.rowsOf(1L)).hasSize(1);
                other.setAutoCommit(false);
                statement.execute(engine.isMySql() ? "LOCK TABLES t WRITE" : "LOCK TABLE t");

                assertThat(traceOf(() -> join.await(1L, List::isEmpty))).contains("Table t", "no answer");
                test.awaitRows(
                        engine.isMySql()
                                ? "SELECT ID FROM INFORMATION_SCHEMA.PROCESSLIST WHERE STATE LIKE 'Waiting for table%'"
                                : "SELECT pid FROM pg_locks WHERE NOT granted");
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void aTableThatIsAlteredOrMadeAnewIsWrittenAsItNowIs(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(TABLE);
            try (JobClient job = writeAsTheyCome(test.database, 1)) {
                records.push(new Named(1, "a"));
                test.awaitRows(ROWS, "1|a");
                test.execute(
                        "ALTER TABLE t " + (engine.isMySql() ? "MODIFY name" : "ALTER name TYPE") + " VARCHAR(20)");
                records.push(new Named(1, "longer than nine"));
                test.awaitRows(ROWS, "1|longer than nine");
                test.execute("DROP TABLE t");
                records.push(new Named(2, "b"));
                warnings.acquire();
                test.execute(TABLE);
                job.drain().get();
            }
            assertThat(test.query(ROWS)).containsExactly("2|b");
        }
    }
}
