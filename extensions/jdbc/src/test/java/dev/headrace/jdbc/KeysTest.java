package dev.headrace.jdbc;

import static dev.headrace.jdbc.TestDatabase.traceOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.jdbc.column.Column;
import dev.headrace.jdbc.column.ColumnType;
import dev.headrace.jdbc.dialect.Dialect;
import dev.headrace.jdbc.dialect.Upsert;
import java.nio.file.Path;
import java.sql.Types;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each key gets one row, in the right table, and no other key's. */
class KeysTest {
    record User(long id, String email, String name) {}

    record Total(String word, long n) {}

    record Node(long id, Long parent) {}

    @TempDir
    Path folder;

    private static void writeByWord(TestDatabase test, String table, Total... totals) throws Exception {
        TestDatabase.write(
                JdbcUpsertSink.into(test.database, table, Total.class).withKey("word"), List.of(totals));
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void aSecondUniqueIndexNeverLeadsToAnotherKeysRow(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute("CREATE TABLE users (id BIGINT PRIMARY KEY, email VARCHAR(50) UNIQUE, name VARCHAR(50))");
            test.write("users", User.class, List.of(new User(1, "a@x", "Ann"), new User(3, "c@x", "Cy")));
            JdbcUpsertSink<User> byEmail =
                    JdbcUpsertSink.into(test.database, "users", User.class).withKey("email");

            assertThat(traceOf(() -> test.write("users", User.class, List.of(new User(2, "a@x", "Bob")))))
                    .containsIgnoringCase("column email")
                    .doesNotContain("a@x", "Bob");
            assertThat(traceOf(() -> TestDatabase.write(byEmail, List.of(new User(1, "c@x", "Bob")))))
                    .contains("Table users, ")
                    .doesNotContain("c@x", "Bob");
            assertThat(test.query("SELECT * FROM users ORDER BY id")).containsExactly("1|a@x|Ann", "3|c@x|Cy");
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void recordsThatDependOnEachOtherKeepTheirOrder(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(
                    "CREATE TABLE users (id BIGINT PRIMARY KEY, email VARCHAR(50) UNIQUE, name VARCHAR(50))",
                    "INSERT INTO users VALUES (1, 'a', ''), (2, 'b', '')",
                    "CREATE TABLE nodes (id BIGINT PRIMARY KEY, parent BIGINT, FOREIGN KEY (parent) REFERENCES nodes (id))");

            test.write("users", User.class, List.of(new User(1, "-", ""), new User(2, "a", ""), new User(1, "b", "")));
            test.write("nodes", Node.class, List.of(new Node(1, null), new Node(2, 1L), new Node(1, 2L)));

            assertThat(test.query("SELECT id, email FROM users ORDER BY id")).containsExactly("1|b", "2|a");
            assertThat(test.query("SELECT * FROM nodes ORDER BY id")).containsExactly("1|2", "2|1");
        }
    }

    @OnServers
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            MYSQL;      CREATE INDEX i ON t (word)
            MARIADB;    CREATE INDEX i ON t (word)
            MYSQL;      CREATE UNIQUE INDEX i ON t (word, n)
            MYSQL;      CREATE UNIQUE INDEX i ON t (word, (n + 1))
            POSTGRESQL; CREATE INDEX i ON t (word)
            POSTGRESQL; CREATE UNIQUE INDEX i ON t (word) WHERE n > 5
            POSTGRESQL; CREATE UNIQUE INDEX i ON t (lower(word))
            SQLITE;     CREATE UNIQUE INDEX i ON t (word) WHERE n > 5
            """)
    void aKeyWithoutItsOwnUniqueIndexIsRefusedBeforeAnyRecord(Engine engine, String index) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute("CREATE TABLE t (word VARCHAR(9), n BIGINT)", index);

            assertThat(traceOf(() -> writeByWord(test, "t", new Total("a", 1))))
                    .containsPattern("no unique index on just the columns \\[word]|does not match any PRIMARY KEY");
            assertThat(test.query("SELECT * FROM t")).isEmpty();
        }
    }

    @OnServers
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            MYSQL;      row_id BIGINT AUTO_INCREMENT PRIMARY KEY, UNIQUE (word)
            MARIADB;    row_id BIGINT AUTO_INCREMENT PRIMARY KEY, UNIQUE (word)
            POSTGRESQL; row_id BIGSERIAL PRIMARY KEY, UNIQUE (word) INCLUDE (n)
            POSTGRESQL; UNIQUE (word) DEFERRABLE INITIALLY DEFERRED
            POSTGRESQL; PRIMARY KEY (word) DEFERRABLE
            """)
    void anyWholeUniqueIndexServesAsTheKey(Engine engine, String rest) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute("CREATE TABLE t (word VARCHAR(9), n BIGINT, " + rest + ")");

            writeByWord(test, "t", new Total("a", 1), new Total("b", 1));
            writeByWord(test, "t", new Total("a", 2));

            assertThat(test.query("SELECT word, n FROM t ORDER BY word")).containsExactly("a|2", "b|1");
        }
    }

    @OnServers
    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void aViewIsWrittenIfTheTableBelowHasTheIndex(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(
                    "CREATE TABLE keyed (word VARCHAR(9) UNIQUE, n BIGINT)",
                    "CREATE TABLE loose (word VARCHAR(9), n BIGINT)",
                    "INSERT INTO loose VALUES ('a', 1)",
                    "CREATE VIEW good AS SELECT * FROM keyed",
                    "CREATE VIEW bad AS SELECT * FROM loose");

            writeByWord(test, "good", new Total("a", 1), new Total("a", 2));
            assertThat(traceOf(() -> writeByWord(test, "bad", new Total("a", 2))))
                    .contains("Table bad", "unique");

            assertThat(test.query("SELECT * FROM keyed")).containsExactly("a|2");
            assertThat(test.query("SELECT * FROM loose")).containsExactly("a|1");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            H2;     word VARCHAR_IGNORECASE(9) PRIMARY KEY;     Ünit; ünit
            SQLITE; word TEXT COLLATE NOCASE PRIMARY KEY;       Unit; unit
            SQLITE; word TEXT COLLATE RTRIM PRIMARY KEY;        unit; 'unit '
            SQLITE; word TEXT, UNIQUE (word COLLATE NOCASE);    Unit; unit
            """)
    void keysThatOnlyTheCollationTakesForEqualAreNotMerged(Engine engine, String key, String first, String second)
            throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            if (engine == Engine.POSTGRESQL) {
                test.execute(
                        key.contains("citext")
                                ? "CREATE EXTENSION citext"
                                : "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
            }
            test.execute("CREATE TABLE t (n BIGINT, " + key + ")");
            Total[] totals = Stream.concat(
                            LongStream.range(0, 100)
                                    .mapToObj(n ->
                                            new Total(Long.toString(1_000 + n).substring(1), n)),
                            Stream.of(new Total(first, 100), new Total(second, 101)))
                    .toArray(Total[]::new);

            assertThat(traceOf(() -> writeByWord(test, "t", totals)))
                    .contains("the row of another key")
                    .doesNotContain(first, second);
            assertThat(test.query("SELECT word, n FROM t WHERE n >= 100")).containsExactly(first + "|100");
        }
    }

    @OnServers
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            MYSQL;      word VARCHAR(9) PRIMARY KEY;                      USA;  usa
            MYSQL;      word VARCHAR(9) PRIMARY KEY;                      café; cafe
            MYSQL;      word VARCHAR(9) COLLATE utf8mb4_bin PRIMARY KEY;  usa;  'usa '
            MYSQL;      word VARCHAR(9), UNIQUE (word(3));                usa1; usa2
            MARIADB;    word VARCHAR(9) PRIMARY KEY;                      🍵;   🍺
            MARIADB;    word CHAR(9) PRIMARY KEY;                         USA;  usa
            POSTGRESQL; word citext PRIMARY KEY;                          USA;  usa
            POSTGRESQL; word TEXT COLLATE loose PRIMARY KEY;              café; cafe
            """)
    void norAreTheyOnServers(Engine engine, String key, String first, String second) throws Exception {
        keysThatOnlyTheCollationTakesForEqualAreNotMerged(engine, key, first, second);
    }

    @OnServers
    @ParameterizedTest
    @MethodSource(TestDatabase.MYSQLS)
    void theKeyZeroIsNoCallForANewOne(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute("CREATE TABLE t (id BIGINT AUTO_INCREMENT PRIMARY KEY, parent BIGINT)");

            test.write("t", Node.class, List.of(new Node(0, 1L)));
            test.write("t", Node.class, List.of(new Node(0, 2L)));

            assertThat(test.query("SELECT * FROM t")).containsExactly("0|2");
        }
    }

    @Test
    @OnServers
    void theKeyIsThatOfTheTableWhichTheSearchPathFinds() throws Exception {
        try (TestDatabase test = new TestDatabase(Engine.POSTGRESQL, folder)) {
            test.execute(
                    "CREATE SCHEMA postgres",
                    "CREATE SCHEMA beside",
                    "CREATE TABLE public.far (word TEXT PRIMARY KEY, n BIGINT)",
                    "CREATE TABLE beside.far (word TEXT, n BIGINT PRIMARY KEY)");

            test.write("far", Total.class, List.of(new Total("a", 1), new Total("b", 1)));

            assertThat(test.query("SELECT * FROM public.far ORDER BY word")).containsExactly("a|1", "b|1");
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void namesKeepTheirLetterCaseWhereTheDatabaseHasIt(Engine engine) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            String owner = engine.isMySql() ? test.name : engine == Engine.SQLITE ? "main" : "Public";
            test.execute(
                    "CREATE TABLE \"Word_%s?\" (\"Word\" VARCHAR(9) PRIMARY KEY, \"N\" BIGINT)",
                    "CREATE TABLE \"Wordy%s?\" (\"Word\" VARCHAR(9), \"N\" BIGINT PRIMARY KEY)");

            test.write(owner + ".Word_%s?", Total.class, List.of(new Total("a", 1), new Total("b", 1)));
            test.write("Word_%s?", Total.class, List.of(new Total("a", 2)));

            assertThat(test.read("Word_%s?", Total.class))
                    .containsExactlyInAnyOrder(new Total("a", 2), new Total("b", 1));
        }
    }

    @Test
    void sqlServersMergeLocksTheKeyAndEndsWithASemicolon() {
        List<Column> columns = Stream.of("k", "v")
                .map(name -> new Column(name, name, "int", Types.INTEGER, ColumnType.OPAQUE, Long.class, name, "?"))
                .toList();

        Upsert upsert = Dialect.of("Microsoft SQL Server")
                .upsert(new Upsert.Target("x", columns, columns.subList(0, 1)), false);

        assertThat(upsert.sql())
                .isEqualTo("MERGE INTO x WITH (HOLDLOCK) t USING (VALUES (1)) s (one_row) ON (t.k = ?)"
                        + " WHEN MATCHED THEN UPDATE SET v = ? WHEN NOT MATCHED THEN INSERT (k, v) VALUES (?, ?);");
    }
}
