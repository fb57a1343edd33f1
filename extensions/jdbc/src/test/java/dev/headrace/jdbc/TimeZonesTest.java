package dev.headrace.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.testkit.LookupProbe;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What other programs see of a time, and what this one sees of theirs. The JVM and the servers are in different zones. */
@OnServers
class TimeZonesTest {
    // Summer, winter, and the hours that Berlin and Los Angeles have twice.
    private static final List<Instant> INSTANTS = Stream.of(
                    "2026-01-01T12:00",
                    "2026-07-01T12:00",
                    "2026-10-25T00:30",
                    "2026-10-25T01:30",
                    "2026-11-01T08:30",
                    "2026-11-01T09:30")
            .map(time -> Instant.parse(time + ":00Z"))
            .toList();

    record Stamp(Instant zoned, OffsetDateTime plain) {}

    record Mixed(long id, Instant instant, LocalDateTime wall) {}

    @TempDir
    Path folder;

    private static Stamp stamp(Instant time, int hours) {
        return new Stamp(time, time.atOffset(ZoneOffset.ofHours(hours)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            POSTGRESQL; ApplicationName;  plain
            POSTGRESQL; prepareThreshold; -1
            MYSQL;      autoReconnect;    false
            MYSQL;      useServerPrepStmts; true
            MYSQL;      rewriteBatchedStatements; false
            MYSQL;      connectionTimeZone; Asia/Tokyo
            MYSQL;      sessionVariables; time_zone='-03:30'
            MARIADB;    autoReconnect;    false
            MARIADB;    useServerPrepStmts; true
            MARIADB;    sessionVariables; time_zone='+05:45'
            """)
    void anInstantIsTheSameForEveryone(Engine engine, String setting, String value) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(
                    engine.isMySql()
                            ? "CREATE TABLE t (zoned TIMESTAMP PRIMARY KEY, plain DATETIME)"
                            : "CREATE TABLE t (zoned TIMESTAMPTZ PRIMARY KEY, plain TIMESTAMP)",
                    engine.isMySql() ? "SET time_zone = '+00:00'" : "SET TIME ZONE 'UTC'");
            JdbcDatabase database = test.database.withProperty(setting, value);

            TestDatabase.write(
                    JdbcUpsertSink.into(database, "t", Stamp.class),
                    INSTANTS.stream().map(time -> stamp(time, 9)).toList());

            assertThat(test.query("SELECT CAST(zoned AS CHAR(19)), CAST(plain AS CHAR(19)) FROM t ORDER BY zoned"))
                    .isEqualTo(INSTANTS.stream()
                            .map(time -> time.toString().replace('T', ' ').replace("Z", ""))
                            .map(utc -> utc + "|" + utc)
                            .toList());
            for (LookupCache cache : List.of(LookupCache.heap(), LookupCache.partial())) {
                JdbcTable<Stamp> table = JdbcTable.of(database, "t", Stamp.class);
                try (var byInstant = LookupProbe.of(table, Instant.class, cache, "zoned");
                        var byOffset = LookupProbe.of(table, OffsetDateTime.class, cache, "plain")) {
                    for (Instant time : INSTANTS) {
                        assertThat(byInstant.rowsOf(time)).containsExactly(stamp(time, 0));
                        assertThat(byOffset.rowsOf(stamp(time, -4).plain())).containsExactly(stamp(time, 0));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.MYSQLS)
    void localTimesStayThoseOfTheServer(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(
                    "CREATE TABLE t (id BIGINT PRIMARY KEY, instant TIMESTAMP NULL, wall TIMESTAMP NULL, made DATETIME DEFAULT NOW())");
            List<Mixed> rows = List.of(
                    new Mixed(1, INSTANTS.get(0), LocalDateTime.parse("2026-01-01T12:00")),
                    new Mixed(2, INSTANTS.get(0), LocalDateTime.parse("2026-07-01T12:00")));

            test.write("t", Mixed.class, rows);

            assertThat(test.query("SELECT HOUR(wall), ABS(TIMESTAMPDIFF(MINUTE, made, NOW())) < 30 FROM t"))
                    .containsExactly("12|1", "12|1");
            assertThat(test.read("t", Mixed.class)).isEqualTo(rows);
        }
    }
}
