package dev.headrace.jdbc;

import static dev.headrace.jdbc.TestDatabase.traceOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DeadLetter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A record that the table cannot hold stops the job, although it may restart. No part of the failure shows its values. */
class RefusedRecordsTest {
    private static final String SECRET = "ann.private@example.com";

    record Person(int id, String value, String given) {}

    record Amount(long id, double amount) {}

    record Reading(Instant taken, Instant seen) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            H2;     VARCHAR(3);                                   abc; abcd; too long
            H2;     VARCHAR(9) NOT NULL;                          abc;     ; null
            H2;     VARCHAR(9) CHECK (given <> 'abcd');           abc; abcd; fails a check
            H2;     VARCHAR(9) UNIQUE;                            abc; abc;  unique
            H2;     VARCHAR(9) REFERENCES known (name);           abc; abcd; foreign key
            SQLITE; VARCHAR(9) NOT NULL;                          abc;     ; null
            SQLITE; VARCHAR(9) CHECK (given <> 'xyz' AND length(given) < 4); abc; abcd; fails a check
            """)
    void theFailureNamesTheColumnAndTheCause(Engine engine, String column, String good, String bad, String cause)
            throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute("CREATE TABLE known (name VARCHAR(9) PRIMARY KEY)", "INSERT INTO known VALUES ('abc')");
            if (engine == Engine.POSTGRESQL) {
                test.execute(
                        "CREATE TYPE label AS ENUM ('abc')",
                        "CREATE DOMAIN brief AS TEXT NOT NULL CHECK (length(VALUE) < 4)");
            }
            test.execute("CREATE TABLE people (id INT PRIMARY KEY, \"value\" VARCHAR(30), given " + column + ")");
            List<Person> people = List.of(new Person(1, SECRET, good), new Person(2, SECRET, bad));

            String trace = traceOf(() -> test.write("people", Person.class, people));

            assertThat(trace)
                    .contains(cause)
                    .containsPattern("(?i)Table people, column given:")
                    .doesNotContain(SECRET, bad == null ? good : bad);
            assertThat(test.query("SELECT id FROM people")).containsExactly("1");
        }
    }

    @OnServers
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            POSTGRESQL; VARCHAR(3);                                abc; abcd;     too long
            POSTGRESQL; VARCHAR(3);                                abc; 'abc   '; too long
            POSTGRESQL; TEXT NOT NULL;                             abc;     ;     null
            POSTGRESQL; TEXT CONSTRAINT c CHECK (given <> 'abcd'); abc; abcd;     fails a check
            POSTGRESQL; TEXT UNIQUE;                               abc; abc;      unique
            POSTGRESQL; TEXT UNIQUE DEFERRABLE INITIALLY DEFERRED; abc; abc;      unique
            POSTGRESQL; TEXT, EXCLUDE (given WITH =);              abc; abc;      constraint
            POSTGRESQL; TEXT REFERENCES known (name);              abc; abcd;     foreign key
            POSTGRESQL; label;                                     abc; abcd;     none of the column's type
            POSTGRESQL; brief;                                     abc; abcd;     fails a check
            POSTGRESQL; brief;                                     abc;     ;     null
            POSTGRESQL; JSONB;                                     [1]; [abcd;    none of the column's type
            POSTGRESQL; INT[];                                     {1}; {abcd};   none of the column's type
            POSTGRESQL; DATE;                               2026-01-01; 2026-02-30; no date
            POSTGRESQL; DATE;                               2026-01-01; 2026-01-01 12:30; no time of day
            MYSQL;      VARCHAR(3);                                abc; abcd;     too long
            MYSQL;      VARCHAR(9) NOT NULL;                       abc;     ;     null
            MYSQL;      VARCHAR(9) CHECK (given <> 'abcd');        abc; abcd;     fails a check
            MYSQL;      VARCHAR(9), FOREIGN KEY (given) REFERENCES known (name); abc; abcd; foreign key
            MYSQL;      VARCHAR(9) CHARACTER SET latin1;           abc; abcd🍵;   character
            MYSQL;      SET('abc');                                abc; abcd;     none of the column's labels
            MYSQL;      JSON;                                      [1]; [abcd;    none of the column's type
            MYSQL;      INT;                                       1;   2.6125;   whole numbers
            MYSQL;      DATE;                               2026-01-01; 2026-02-30; no date
            MARIADB;    VARCHAR(9) NOT NULL;                       abc;     ;     null
            MARIADB;    VARCHAR(9) CHECK (given <> 'abcd');        abc; abcd;     fails a check
            MARIADB;    VARCHAR(9), FOREIGN KEY (given) REFERENCES known (name); abc; abcd; foreign key
            MARIADB;    VARCHAR(9) CHARACTER SET latin1;           abc; abcd🍵;   character
            MARIADB;    JSON;                                      [1]; [abcd;    fails a check
            MARIADB;    UUID;         6f9619ff-8b86-1011-b42d-00c04fc964ff; abcd; Table
            """)
    void soItDoesOnServers(Engine engine, String column, String good, String bad, String cause) throws Exception {
        theFailureNamesTheColumnAndTheCause(engine, column, good, bad, cause);
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void withDeadLettersEachKeyKeepsItsLastGoodRecord(Engine engine) throws Exception {
        Random random = new Random(4);
        List<Person> people = new ArrayList<>();
        Map<Integer, Person> kept = new HashMap<>();
        List<String> refused = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            // The first is found by the sink, and the second by the database.
            List<String> bad = List.of("\ud83c", "a \"veto\"");
            int kind = random.nextInt(12);
            Person person = new Person(random.nextInt(30), "v" + i, kind < 2 ? bad.get(kind) : null);
            people.add(person);
            if (kind < 2) {
                refused.add("\"%d\",\"v%d\",\"%s\"".formatted(person.id(), i, kind == 0 ? "?" : "a \"\"veto\"\""));
            } else {
                kept.put(person.id(), person);
            }
        }
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, \"value\" VARCHAR(9), given VARCHAR(9) CHECK (given IS NULL))");

            List<DeadLetter> letters = StreamExecutionEnvironment.getExecutionEnvironment()
                    .setParallelism(1)
                    .fromData(people)
                    .sinkTo(JdbcUpsertSink.into(test.database, "t", Person.class)
                            .withBatchSize(64))
                    .deadLetters()
                    .executeAndCollect(people.size());

            assertThat(letters).map(DeadLetter::text).isEqualTo(refused);
            assertThat(letters).allMatch(letter -> letter.toString().matches("(?i)Table t, column given: .*"));
            assertThat(test.read("t", Person.class)).containsExactlyInAnyOrderElementsOf(kept.values());
        }
    }

    @OnServers
    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void aTriggersMessageIsNotShown(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute("CREATE TABLE t (id BIGINT PRIMARY KEY, amount DOUBLE PRECISION)");
            if (engine.isMySql()) {
                test.execute(
                        "CREATE TRIGGER veto BEFORE INSERT ON t FOR EACH ROW BEGIN SET @why = CONCAT('no ', NEW.amount);"
                                + " SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = @why; END");
            } else {
                test.execute(
                        "CREATE FUNCTION veto() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''no %'', NEW.amount; END'",
                        "CREATE TRIGGER veto BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION veto()");
            }

            assertThat(traceOf(() -> test.write("t", Amount.class, List.of(new Amount(1, 987.625)))))
                    .contains("a trigger objects")
                    .doesNotContain("987.625");
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void aNumberIsRoundedOnlyOnRequestAndNeverInTheKey(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute("CREATE TABLE t (id BIGINT PRIMARY KEY, amount INTEGER UNIQUE)");
            JdbcUpsertSink<Amount> sink = JdbcUpsertSink.into(test.database, "t", Amount.class);
            List<Amount> fraction = List.of(new Amount(1, 2.6));

            if (engine == Engine.SQLITE) {
                TestDatabase.write(sink, fraction);
                assertThat(test.query("SELECT * FROM t")).containsExactly("1|2.6");
                return;
            }
            assertThat(traceOf(() -> TestDatabase.write(sink, fraction))).contains("whole numbers", "withRounding()");
            assertThat(traceOf(() -> TestDatabase.write(sink.withRounding().withKey("amount"), fraction)))
                    .contains("whole numbers");
            assertThat(test.query("SELECT * FROM t")).isEmpty();
            TestDatabase.write(sink.withRounding(), fraction);
            assertThat(test.query("SELECT * FROM t")).containsExactly("1|3");
        }
    }

    @Test
    void theClocksNanosecondsAreDroppedExceptFromAKey() throws Exception {
        Instant now = Instant.parse("2026-07-01T23:59:59.999999999Z");
        Instant micros = now.truncatedTo(ChronoUnit.MICROS);
        try (TestDatabase test = new TestDatabase(Engine.H2, folder)) {
            test.execute("CREATE TABLE t (taken TIMESTAMP(6) PRIMARY KEY, seen TIMESTAMP(6))");

            test.write("t", Reading.class, List.of(new Reading(micros, now)));

            assertThat(test.read("t", Reading.class)).containsExactly(new Reading(micros, micros));
            assertThat(traceOf(() -> test.write("t", Reading.class, List.of(new Reading(now, micros)))))
                    .contains("column TAKEN", "steps of 0.000001 s");
        }
    }

    @OnServers
    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void aMissingRightOrTableStopsTheJob(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute("CREATE TABLE t (id BIGINT PRIMARY KEY, amount DOUBLE PRECISION)");
            JdbcDatabase reader = test.asNewUser("", "SELECT ON t");
            List<Amount> records = List.of(new Amount(1, 987.625));

            assertThat(traceOf(() -> TestDatabase.write(JdbcUpsertSink.into(reader, "t", Amount.class), records)))
                    .contains("Table t", "denied")
                    .doesNotContain("987.625");
            assertThat(traceOf(() -> test.write("absent", Amount.class, records)))
                    .contains("Table absent", "exist");
        }
    }
}
