package dev.headrace.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.jdbc.TestDatabase.Engine;
import dev.headrace.testkit.LookupProbe;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcTableTest {
    private static final LookupCache FULL = LookupCache.heap().withRefreshInterval(Duration.ofMillis(5));
    private static final LookupCache PARTIAL = LookupCache.partial().withTtl(Duration.ZERO);

    record Product(int productId, String name) {}

    record Tagged(int id, List<String> tags) {}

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

    @ParameterizedTest
    @CsvSource({"H2,true", "H2,false", "SQLITE,true", "SQLITE,false"})
    void changesToTheTableShowInTheJoin(Engine engine, boolean full) throws Exception {
        try (TestDatabase test = products(engine);
                var byId = LookupProbe.of(table(test, "products"), Long.class, full ? FULL : PARTIAL, "productId");
                var byName = LookupProbe.of(table(test, "products"), String.class, full ? FULL : PARTIAL, "name")) {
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

    @Test
    void aLostConnectionIsOpenedAgain() throws Exception {
        try (TestDatabase test = products(Engine.H2);
                var join = LookupProbe.of(table(test, "public.products"), Long.class, PARTIAL, "productId")) {
            assertThat(join.rowsOf(1L)).hasSize(1);
            test.dropOtherConnections();
            assertThat(join.rowsOf(2L)).hasSize(1);
        }
    }

    @Test
    void aNameIsNeverSql() throws Exception {
        try (TestDatabase test = products(Engine.H2)) {
            test.execute(
                    "CREATE TABLE \"a \"\"b\"\"; --\" (\"Product Id\" INT, \"name\" VARCHAR)",
                    "INSERT INTO \"a \"\"b\"\"; --\" VALUES (1, 'odd')");
            try (var join = LookupProbe.of(table(test, "a \"b\"; --"), Long.class, PARTIAL, "productId")) {
                assertThat(join.rowsOf(1L)).containsExactly(new Product(1, "odd"));
            }
            assertThatThrownBy(table(test, "PRODUCTS\"; DROP TABLE products; --")::open)
                    .hasMessageContaining("not found");
            assertThat(test.query("SELECT * FROM products")).hasSize(3);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'product_id BIGINT, name VARCHAR', 3000000000, 'the value 3000000000 of column \"PRODUCT_ID\" does not fit'",
        "'product_id DECIMAL(4,1), name VARCHAR', 1.5, 'the value 1.5 of column \"PRODUCT_ID\" does not fit'",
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
                .hasMessageContaining("The field tags is a List");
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
        StringWriter trace = new StringWriter();

        catchThrowable(JdbcTable.of(database, "t", Product.class)::open).printStackTrace(new PrintWriter(trace));

        assertThat(trace.toString()).contains("Table t of jdbc:", "SQL state").doesNotContain("hunter2");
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
