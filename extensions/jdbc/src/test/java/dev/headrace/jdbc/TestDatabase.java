package dev.headrace.jdbc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.lookup.LookupReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** An empty database, with a connection of the test's own. Names in its SQL are quoted with double quotes. */
final class TestDatabase implements AutoCloseable {
    static final String ALL = "dev.headrace.jdbc.Engine#all";
    static final String SERVERS = "dev.headrace.jdbc.Engine#servers";
    static final String MYSQLS = "dev.headrace.jdbc.Engine#mysqls";

    final Engine engine;
    final String name;
    final JdbcDatabase database;
    private final Path folder;
    private Connection connection;

    TestDatabase(Engine engine, Path folder) throws SQLException {
        this.engine = engine;
        this.folder = folder;
        name = "test_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
        administer("CREATE DATABASE " + name);
        database = JdbcDatabase.at(url());
        connection = connect();
    }

    private boolean isOnServer() {
        return engine != Engine.H2 && engine != Engine.SQLITE;
    }

    private String url() {
        if (isOnServer()) {
            return urlAt(engine.address(), name, administrator());
        }
        return engine == Engine.H2
                ? "jdbc:h2:mem:" + name
                : "jdbc:sqlite:" + folder.resolve("test.db") + "?journal_mode=WAL&busy_timeout=60000&foreign_keys=on";
    }

    String administrator() {
        return engine.isMySql() ? "root" : "postgres";
    }

    String urlAt(String address, String databaseName, String user) {
        return "jdbc:%s://%s/%s?user=%s".formatted(engine.driver(), address, databaseName, user);
    }

    private void administer(String sql) throws SQLException {
        if (isOnServer()) {
            try (Connection server = DriverManager.getConnection(
                            urlAt(engine.address(), engine.isMySql() ? "" : "postgres", administrator()));
                    Statement statement = server.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    Connection connect() throws SQLException {
        Connection opened = DriverManager.getConnection(url());
        if (engine.isMySql()) {
            try (Statement statement = opened.createStatement()) {
                statement.execute("SET sql_mode = 'ANSI_QUOTES'");
            }
        }
        return opened;
    }

    /** A user of the server, who has the database's name and goes with it. */
    JdbcDatabase asNewUser(String limits, String rights) throws SQLException {
        execute("CREATE USER " + name + " " + limits, "GRANT " + rights + " TO " + name);
        return JdbcDatabase.at(urlAt(engine.address(), name, name));
    }

    void reconnect() throws SQLException {
        connection = connect();
    }

    /** Runs a job that would restart for ever if it could. */
    static <T> void write(JdbcUpsertSink<T> sink, List<T> records) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.enableCheckpointing(60_000);
        env.setParallelism(1).fromData(records).sinkTo(sink.withFlushInterval(Duration.ofDays(1)));
        env.execute();
    }

    <T> void write(String table, Class<T> type, List<T> records) throws Exception {
        write(JdbcUpsertSink.into(database, table, type), records);
    }

    <T> List<T> read(String table, Class<T> type) throws Exception {
        List<T> rows = new ArrayList<>();
        try (LookupReader<T> reader = JdbcTable.of(database, table, type).open()) {
            reader.readAll(rows::add);
        }
        return rows;
    }

    /** All that a log would show of the failure. */
    static String traceOf(ThrowingCallable failing) {
        StringWriter trace = new StringWriter();
        assertThatThrownBy(failing).actual().printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    void execute(String... statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    /** Each row's values, joined by bars. */
    List<String> query(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    void awaitRows(String sql, String... rows) throws Exception {
        while (!query(sql).equals(List.of(rows))) {
            Thread.sleep(2);
        }
    }

    void dropOtherConnections() throws SQLException {
        if (engine == Engine.H2) {
            execute(
                    "SELECT ABORT_SESSION(SESSION_ID) FROM INFORMATION_SCHEMA.SESSIONS WHERE SESSION_ID <> SESSION_ID()");
        } else if (engine == Engine.POSTGRESQL) {
            execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                    + " WHERE datname = current_database() AND pid <> pg_backend_pid()");
        } else if (engine.isMySql()) {
            for (String id : query(
                    "SELECT ID FROM INFORMATION_SCHEMA.PROCESSLIST WHERE DB = DATABASE() AND ID <> CONNECTION_ID()")) {
                execute("KILL " + id);
            }
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        administer("DROP DATABASE " + name + (engine.isMySql() ? "" : " WITH (FORCE)"));
        administer("DROP USER IF EXISTS " + name);
    }
}
