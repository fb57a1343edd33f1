package dev.headrace.jdbc;

import static dev.headrace.jdbc.TestDatabase.traceOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnServers
class PostgreSqlTypesTest {
    @SuppressWarnings("ArrayRecordComponent")
    record Item(
            TimeUnit unit,
            String doc,
            String address,
            String literal,
            List<String> tags,
            long[] counts,
            List<TimeUnit> units,
            List<UUID> ids,
            Instant[] times,
            List<BigDecimal> prices) {}

    record Prices(TimeUnit unit, List<BigDecimal> prices) {}

    record Misplaced(TimeUnit unit, List<String> doc) {}

    @TempDir
    Path folder;

    @Test
    void enumsJsonAndArraysAreWrittenAndRead() throws Exception {
        List<Item> items = List.of(
                new Item(
                        TimeUnit.DAYS,
                        "{\"a\": 1}",
                        "127.0.0.1",
                        "{1,2}",
                        Arrays.asList("a,\"b\\}", null, "NULL", ""),
                        new long[] {Long.MIN_VALUE, 2},
                        List.of(TimeUnit.HOURS),
                        List.of(new UUID(1, 2)),
                        new Instant[] {Instant.parse("2026-11-01T08:30:00Z")},
                        List.of(new BigDecimal("1.50"))),
                new Item(TimeUnit.HOURS, null, null, null, List.of(), null, null, null, null, null));
        try (TestDatabase test = new TestDatabase(Engine.POSTGRESQL, folder)) {
            test.execute("CREATE SCHEMA types", "CREATE TYPE types.\"Unit\" AS ENUM ('DAYS', 'HOURS')", """
                    CREATE TABLE t (unit types."Unit" PRIMARY KEY, doc JSONB, address INET, literal INT[], tags TEXT[],
                      counts BIGINT[], units types."Unit"[], ids UUID[], times TIMESTAMPTZ[], prices NUMERIC(9, 2)[])""");

            test.write("t", Item.class, items);

            assertThat(test.read("t", Item.class)).usingRecursiveComparison().isEqualTo(items);
            assertThat(test.query("SELECT doc ->> 'a', literal[2], tags[1] FROM t WHERE unit = 'DAYS'"))
                    .containsExactly("1|2|a,\"b\\}");
            List<Prices> tooFine = List.of(new Prices(TimeUnit.DAYS, List.of(new BigDecimal("1.005"))));
            assertThat(traceOf(() -> test.write("t", Prices.class, tooFine))).contains("prices", "2 decimal places");
            assertThat(traceOf(() -> test.read("t", Misplaced.class))).contains("needs an array column");
        }
    }
}
