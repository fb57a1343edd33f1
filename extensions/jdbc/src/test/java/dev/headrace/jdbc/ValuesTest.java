package dev.headrace.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.jdbc.column.Exactness;
import dev.headrace.types.Row;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every value meets every column of its family. It comes back as it went, and finds its row, or it is refused. */
@Tag("slow")
class ValuesTest {
    private static final Instant FIRST_HALF_PAST_TWO = Instant.parse("2026-10-25T00:30:00Z");
    private static final Instant SECOND_HALF_PAST_TWO = Instant.parse("2026-10-25T01:30:00Z");
    private static final LocalDateTime SKIPPED_IN_THE_JVM = LocalDateTime.parse("2026-03-08T02:30");
    private static final LocalDate BEFORE_THE_CALENDAR = LocalDate.of(1582, 10, 10);
    private static final UUID ID = new UUID(-1, 2);

    private static final List<Object> NUMBERS = List.of(
            0,
            1,
            2,
            26,
            -1,
            200,
            2026,
            (short) 300,
            70_000,
            16_777_217,
            3_000_000_000L,
            (1L << 53) + 1,
            Long.MAX_VALUE,
            Long.MIN_VALUE,
            BigInteger.TWO.pow(64).subtract(BigInteger.ONE),
            BigInteger.TEN.pow(40),
            2.0,
            2.6,
            0.1,
            0.1 + 0.2,
            1e300,
            1e-300,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            0.1f,
            1.2345678f,
            new BigDecimal("1.500"),
            new BigDecimal("1.005"),
            new BigDecimal("0.12345678901234567890123"),
            new BigDecimal("1E+1000000000"),
            true,
            false);
    private static final List<Object> TEXTS = List.of(
            "",
            "abc",
            "abcd",
            "abc   x",
            "äöü",
            "🍵🍵🍵",
            "\ud83c",
            "a\0b",
            "a\\'\"",
            "1",
            "DAYS",
            "DAYS,abc",
            "ä".repeat(32),
            TimeUnit.DAYS,
            ID,
            12,
            12_345,
            2.625,
            new byte[] {'a', 'b', 'c'},
            new byte[] {0},
            new byte[] {-1, -2, 0});
    private static final List<Object> TIMES = List.of(
            FIRST_HALF_PAST_TWO,
            SECOND_HALF_PAST_TWO,
            Instant.parse("2026-07-01T23:59:59.999Z"),
            Instant.parse("2026-07-01T12:00:00.123456Z"),
            Instant.EPOCH,
            Instant.parse("2200-01-01T00:00:00Z"),
            OffsetDateTime.parse("2026-07-01T12:00+05:45"),
            SKIPPED_IN_THE_JVM,
            LocalDateTime.parse("2026-03-29T02:30"),
            LocalDateTime.parse("2026-07-01T12:00:00.5"),
            LocalDate.of(2026, 7, 1),
            BEFORE_THE_CALENDAR,
            LocalTime.of(23, 59, 59),
            LocalTime.parse("23:59:59.999"),
            Timestamp.from(SECOND_HALF_PAST_TWO),
            java.sql.Date.valueOf("2026-07-01"),
            java.sql.Time.valueOf("02:30:00"),
            20_260_701);

    @TempDir
    Path folder;

    /** For each column type, values that it must take. */
    private static Map<String, List<Object>> numberColumns(Engine engine) {
        Map<String, List<Object>> types = new LinkedHashMap<>();
        types.put("SMALLINT", List.of(-1, 2.0, true));
        types.put("INTEGER", List.of(16_777_217, 2.0));
        types.put("BIGINT", List.of(Long.MAX_VALUE, Long.MIN_VALUE));
        types.put("NUMERIC(9, 2)", List.of(2.6, 0.1f, new BigDecimal("1.500")));
        types.put(engine.isMySql() ? "FLOAT" : "REAL", List.of(0.1, 1.2345678f, 70_000));
        types.put("DOUBLE PRECISION", List.of(0.1 + 0.2, 1e300, 1e-300, 0.1f, 3_000_000_000L));
        types.put("BOOLEAN", List.of(true, false, 1));
        if (engine == Engine.POSTGRESQL) {
            types.put("NUMERIC", List.of(BigInteger.TEN.pow(40), 0.1 + 0.2, Double.NaN));
            types.put("MONEY", List.of(2.6, 70_000));
            types.put("price", List.of(2.6));
            types.put("NUMERIC(5, -2)", List.of(200));
        } else if (engine.isMySql()) {
            types.put("TINYINT(1)", List.of(26, -1, true));
            types.put("TINYINT UNSIGNED", List.of(200));
            types.put("MEDIUMINT", List.of(70_000));
            types.put("INT UNSIGNED ZEROFILL", List.of(3_000_000_000L));
            types.put("BIGINT UNSIGNED", List.of(BigInteger.TWO.pow(64).subtract(BigInteger.ONE)));
            types.put("DECIMAL(9, 2) UNSIGNED", List.of(2.6));
            types.put("DOUBLE(7, 2)", List.of(2.6));
            types.put("BIT(1)", List.of(true));
            types.put("BIT(8)", List.of(200));
            types.put("YEAR", List.of(2026));
        }
        return types;
    }

    private static Map<String, List<Object>> textColumns(Engine engine) {
        Map<String, List<Object>> types = new LinkedHashMap<>();
        types.put("VARCHAR(3)", engine == Engine.H2 ? List.of("", "äöü", 12) : List.of("", "äöü", "🍵🍵🍵", 12));
        types.put("CHAR(40)", List.of("", "abc", ID, TimeUnit.DAYS));
        types.put("TEXT", List.of("a\\'\"", 2.625));
        types.put(engine == Engine.POSTGRESQL ? "BYTEA" : "VARBINARY(3)", List.of("abc"));
        if (engine == Engine.POSTGRESQL) {
            types.put("UUID", List.of(ID));
            types.put("unit", List.of("DAYS", TimeUnit.DAYS));
            types.put("code", List.of("abc"));
            types.put("NAME", List.of("äöü", ID));
            types.put("\"char\"", List.of("1"));
        } else if (engine.isMySql()) {
            types.put("BINARY(3)", List.of("abc"));
            types.put("SET('DAYS', 'abc')", List.of("", TimeUnit.DAYS, "DAYS,abc"));
            types.put("BINARY(16)", List.of(ID));
            types.put("VARCHAR(9) CHARACTER SET latin1", List.of("äöü"));
            types.put("VARCHAR(9) CHARACTER SET utf8mb3", List.of("äöü"));
            types.put("ENUM('DAYS', 'a\\\\''\"')", List.of(TimeUnit.DAYS, "a\\'\""));
        }
        return types;
    }

    private static Map<String, List<Object>> timeColumns(Engine engine) {
        List<Object> instants = List.of(FIRST_HALF_PAST_TWO, SECOND_HALF_PAST_TWO, SKIPPED_IN_THE_JVM, TIMES.get(6));
        String local = engine.isMySql() ? "DATETIME" : "TIMESTAMP";
        Map<String, List<Object>> types = new LinkedHashMap<>();
        types.put("DATE", List.of(LocalDate.of(2026, 7, 1), java.sql.Date.valueOf("2026-07-01")));
        types.put("TIME(0)", List.of(LocalTime.of(23, 59, 59), java.sql.Time.valueOf("02:30:00")));
        types.put("TIME(3)", List.of(LocalTime.parse("23:59:59.999")));
        types.put(local + "(0)", instants);
        types.put(local + "(6)", List.of(TIMES.get(3), Instant.EPOCH, Timestamp.from(SECOND_HALF_PAST_TWO)));
        types.put(engine.isMySql() ? "TIMESTAMP(3) NULL" : "TIMESTAMP(3) WITH TIME ZONE", instants);
        return types;
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void numbers(Engine engine) throws Exception {
        meet(engine, numberColumns(engine), NUMBERS);
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void textsAndBytes(Engine engine) throws Exception {
        meet(engine, textColumns(engine), TEXTS);
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void times(Engine engine) throws Exception {
        meet(engine, engine == Engine.SQLITE ? Map.of("DATETIME", List.of(TIMES.get(3))) : timeColumns(engine), TIMES);
    }

    private void meet(Engine engine, Map<String, List<Object>> columns, List<Object> values) throws Exception {
        SoftAssertions softly = new SoftAssertions();
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            if (engine == Engine.POSTGRESQL) {
                test.execute(
                        "CREATE DOMAIN price AS NUMERIC(9, 2) CHECK (VALUE >= 0)",
                        "CREATE DOMAIN code AS VARCHAR(3)",
                        "CREATE TYPE unit AS ENUM ('DAYS')");
            }
            for (Map.Entry<String, List<Object>> column : columns.entrySet()) {
                test.execute(
                        "DROP TABLE IF EXISTS t", "CREATE TABLE t (id INT PRIMARY KEY, v " + column.getKey() + ")");
                List<Object> taken = new ArrayList<>();
                for (List<Object> ofOneClass : values.stream()
                        .collect(Collectors.groupingBy(Object::getClass, LinkedHashMap::new, Collectors.toList()))
                        .values()) {
                    test.execute("DELETE FROM t");
                    taken.addAll(roundTrip(test, column.getKey(), ofOneClass, softly));
                }
                softly.assertThat(taken).as(column.getKey()).containsAll(column.getValue());
            }
        }
        softly.assertAll();
    }

    /** Gives the values that the column has taken. */
    private static List<Object> roundTrip(TestDatabase test, String column, List<Object> values, SoftAssertions softly)
            throws Exception {
        TypeInformation<Row> type = Types.ROW_NAMED(
                new String[] {"id", "v"},
                Types.INT,
                TypeInformation.of(values.get(0).getClass()));
        List<Row> rows = new ArrayList<>();
        Stream.concat(values.stream(), Stream.of((Object) null)).forEach(value -> rows.add(Row.of(rows.size(), value)));
        List<Row> taken = new ArrayList<>(rows);
        try (TableWriter<Row> writer = new TableWriter<>(test.database, "t", type, List.of(), Exactness.MICROSECONDS)) {
            writer.write(rows, (row, flaw) -> {
                taken.remove(row);
                softly.assertThat(flaw.place()).as("%s in %s", row, column).isEqualToIgnoringCase("column v");
            });
        } catch (BadInputException e) {
            assertThat(e).hasMessageFindingMatch("(?i)column \"?v\\b");
            return List.of();
        }
        softly.assertThat(test.query("SELECT id FROM t WHERE v IS NULL"))
                .as(column)
                .containsExactly("" + values.size());
        try (LookupReader<Row> reader = JdbcTable.of(test.database, "t", type).open()) {
            List<Row> all = new ArrayList<>();
            for (Row row : taken.subList(0, taken.size() - 1)) {
                List<Row> found = new ArrayList<>();
                reader.find(List.of("v"), List.of(row.getField(1)), found::add);
                softly.assertThat(found).as("%s found in %s", row, column).anyMatch(other -> same(row, other));
            }
            reader.readAll(all::add);
            softly.assertThat(all).as(column).hasSameSizeAs(taken);
            taken.forEach(
                    row -> softly.assertThat(all).as("%s in %s", row, column).anyMatch(other -> same(row, other)));
        } catch (BadInputException e) {
            softly.fail("%s in %s: %s", taken, column, e.getMessage());
        }
        return taken.stream().map(row -> row.getField(1)).toList();
    }

    private static boolean same(Row written, Row read) {
        Object value = written.getField(1);
        if (!written.getField(0).equals(read.getField(0))) {
            return false;
        } else if (value instanceof BigDecimal number) {
            return number.compareTo((BigDecimal) read.getField(1)) == 0;
        } else if (value instanceof OffsetDateTime time) {
            return time.isEqual((OffsetDateTime) read.getField(1));
        }
        return Objects.deepEquals(value, read.getField(1));
    }
}
