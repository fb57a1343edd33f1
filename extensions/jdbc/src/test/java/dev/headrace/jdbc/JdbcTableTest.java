package dev.headrace.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.testkit.LookupProbe;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcTableTest {
    private static final LookupCache FULL = LookupCache.heap().withRefreshInterval(Duration.ofMillis(5));
    private static final LookupCache PARTIAL = LookupCache.partial().withTtl(Duration.ZERO);

    record Product(int productId, String name) {}

    record Tagged(int id, Map<String, String> tags) {}

    @TempDir
    Path folder;

    private TestDatabase products(Engine engine) throws Exception {
        TestDatabase test = new TestDatabase(engine, folder);
        test.execute(
                "CREATE TABLE products (name VARCHAR(99), unused INT, product_id BIGINT PRIMARY KEY)",
                "INSERT INTO products VALUES ('tea', 0, 1), ('tea', 0, 2), ('x'' OR ''1''=''1', 0, 3)");
        return test;
    }

    private static JdbcTable<Product> table(TestDatabase test, String name) {
        return JdbcTable.of(test.database, name, Product.class);
    }

    static Stream<Arguments> enginesAndCaches() {
        return Engine.all().stream().flatMap(engine -> Stream.of(arguments(engine, FULL), arguments(engine, PARTIAL)));
    }

    @ParameterizedTest
    @MethodSource("enginesAndCaches")
    void changesToTheTableShowInTheJoin(Engine engine, LookupCache cache) throws Exception {
        try (TestDatabase test = products(engine);
                var byId = LookupProbe.of(table(test, "products"), Long.class, cache, "productId");
                var byName = LookupProbe.of(table(test, "products"), String.class, cache, "name")) {
            assertThat(byId.rowsOf(1L)).containsExactly(new Product(1, "tea"));
            assertThat(byId.rowsOf(4L)).isEmpty();
            assertThat(byName.rowsOf("tea")).hasSize(2);
            assertThat(byName.rowsOf("x' OR '1'='1")).containsExactly(new Product(3, "x' OR '1'='1"));

            test.execute(
                    "UPDATE products SET name = NULL WHERE product_id = 1",
                    "DELETE FROM products WHERE product_id = 2",
                    "INSERT INTO products VALUES ('tea', 0, 4)");

            byName.awaitRows("tea", List.of(new Product(4, "tea")));
            byId.awaitRows(1L, List.of(new Product(1, null)));
            byId.awaitRows(2L, List.of());
        }
    }

    @ParameterizedTest
    @MethodSource("enginesAndCaches")
    void paddingIsNoPartOfAKeyButLetterCaseIs(Engine engine, LookupCache cache) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute("CREATE TABLE t (name CHAR(8) PRIMARY KEY, product_id INT)", "INSERT INTO t VALUES ('DE', 1)");
            try (var join = LookupProbe.of(table(test, "t"), String.class, cache, "name");
                    var byBoth = LookupProbe.of(table(test, "t"), Product.class, cache, "productId", "name")) {
                Product germany = new Product(1, "DE");
                assertThat(join.rowsOf("DE")).containsExactly(germany);
                assertThat(byBoth.rowsOf(germany)).containsExactly(germany);
                assertThat(join.rowsOf("de")).isEmpty();
                assertThat(join.rowsOf("DE and more")).isEmpty();
                // SQLite does not pad.
                int padded = engine == Engine.SQLITE ? 0 : 1;
                assertThat(join.rowsOf("DE      ")).hasSize(padded);
                assertThat(byBoth.rowsOf(new Product(1, "DE "))).hasSize(padded);
            }
        }
    }

    @OnServers
    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, uuid, 00000000-0000-0000-0000-000000000001",
        "POSTGRESQL, drink, tea",
        "POSTGRESQL, text, tea",
        "POSTGRESQL, int, 7",
        "MYSQL, VARCHAR(9) CHARACTER SET latin1, tea",
        "MARIADB, VARCHAR(9) CHARACTER SET latin1, tea"
    })
    void aKeyThatItsColumnCannotHoldHasNoRows(Engine engine, String type, String present) throws Exception {
        try (TestDatabase test = new TestDatabase(engine, folder)) {
            test.execute(engine.isMySql() ? "DO 0" : "CREATE TYPE drink AS ENUM ('tea')");
            test.execute(
                    "CREATE TABLE t (name " + type + ", product_id INT)",
                    "INSERT INTO t VALUES ('" + present + "', 1)");
            try (var join = LookupProbe.of(table(test, "t"), String.class, PARTIAL, "name")) {
                for (String absent : List.of("coffee", "\0", "🍵", "\ud83c")) {
                    assertThat(join.rowsOf(absent)).isEmpty();
                    assertThat(join.rowsOf(present)).containsExactly(new Product(1, present));
                }
            }
        }
    }

    @Test
    @OnServers
    void aViewThatFailsIsNotTakenForAnAbsentKey() throws Exception {
        try (TestDatabase test = products(Engine.POSTGRESQL)) {
            test.execute("CREATE VIEW v AS SELECT product_id, name::int::text AS name FROM products");
            try (var join = LookupProbe.of(table(test, "v"), Long.class, PARTIAL, "productId")) {
                assertThat(TestDatabase.traceOf(() -> join.rowsOf(1L)))
                        .contains("Table v", "22P02")
                        .doesNotContain("\"tea\"");
            }
        }
    }

    @OnServers
    @ParameterizedTest
    @MethodSource(TestDatabase.SERVERS)
    void aKeyIsFoundInAColumnThatHasGrown(Engine engine) throws Exception {
        String longName = "tea".repeat(50);
        try (TestDatabase test = products(engine);
                var join = LookupProbe.of(table(test, "products"), String.class, PARTIAL, "name")) {
            assertThat(join.rowsOf(longName)).isEmpty();
            test.execute(
                    "ALTER TABLE products " + (engine.isMySql() ? "MODIFY name" : "ALTER name TYPE") + " VARCHAR(200)",
                    "INSERT INTO products VALUES ('" + longName + "', 0, 9)");
            join.awaitRows(longName, List.of(new Product(9, longName)));
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void aLostConnectionIsOpenedAgain(Engine engine) throws Exception {
        try (TestDatabase test = products(engine);
                var join = LookupProbe.of(table(test, "products"), Long.class, PARTIAL, "productId")) {
            assertThat(join.rowsOf(1L)).hasSize(1);
            test.dropOtherConnections();
            assertThat(join.rowsOf(2L)).hasSize(1);
        }
    }

    @ParameterizedTest
    @MethodSource(TestDatabase.ALL)
    void aNameIsNeverSql(Engine engine) throws Exception {
        try (TestDatabase test = products(engine)) {
            test.execute(
                    "CREATE TABLE \"a \"\"b\"\"; --\" (\"Product Id\" INT, \"name\" VARCHAR(9))",
                    "INSERT INTO \"a \"\"b\"\"; --\" VALUES (1, 'odd')");
            try (var join = LookupProbe.of(table(test, "a \"b\"; --"), Long.class, PARTIAL, "productId")) {
                assertThat(join.rowsOf(1L)).containsExactly(new Product(1, "odd"));
            }
            assertThatThrownBy(table(test, "PRODUCTS\"; DROP TABLE products; --")::open)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageFindingMatch("not found|no such table|t exist");
            assertThat(test.query("SELECT * FROM products")).hasSize(3);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'product_id BIGINT, name VARCHAR', 3000000000, 'a value of column PRODUCT_ID (BIGINT) does not fit the Integer'",
        "'product_id DECIMAL(4,1), name VARCHAR', 1.5, 'a value of column PRODUCT_ID (DECIMAL) does not fit'",
        "'product_id INT, name VARCHAR', NULL, 'the field productId has no value'",
        "'product_id INT, title VARCHAR', 1, 'there is no column for name'"
    })
    void whatDoesNotFitTheTypeIsNamed(String columns, String id, String message) throws Exception {
        try (TestDatabase test = new TestDatabase(Engine.H2, folder)) {
            test.execute("CREATE TABLE t (" + columns + ")", "INSERT INTO t VALUES (" + id + ", 'a')");
            try (var join = LookupProbe.of(table(test, "t"), Long.class, FULL, "productId")) {
                assertThatThrownBy(() -> join.rowsOf(1L)).hasMessageContaining("Table t: " + message);
            }
        }
    }

    @Test
    void aFieldThatNoColumnCanHoldIsRefusedAtOnce() {
        assertThatThrownBy(() -> JdbcTable.of(JdbcDatabase.at("jdbc:h2:mem:"), "t", Tagged.class))
                .hasMessageContaining("The field tags is a Map");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:absent://127.0.0.1/db?password=hunter2",
                "jdbc:h2:relative;PASSWORD=hunter2",
                "jdbc:sqlite::memory:?password=hunter2&busy_timeout=hunter2"
            })
    void aFailureShowsNoPassword(String url) {
        JdbcDatabase database = JdbcDatabase.at(url);

        assertThat(TestDatabase.traceOf(JdbcTable.of(database, "t", Product.class)::open))
                .contains(database.toString())
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mysql://me:hunter2@127.0.0.1/db",
                "jdbc:oracle:thin:me/hunter2@127.0.0.1:1521:db",
                "jdbc:sqlserver://127.0.0.1;password={hunter2};user=me",
                "jdbc:postgresql://127.0.0.1/db?sslpassword=hunter2&user=me"
            })
    void aPasswordIsRemovedWhereADriverQuotesItAlone(String url) {
        Properties properties = new Properties();
        properties.setProperty("accessToken", "opensesame");

        assertThat(new Secrets(url, "", properties).removeFrom("Refused me, hunter2 and opensesame"))
                .isEqualTo("Refused me, *** and ***");
    }
}
