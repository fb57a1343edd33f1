package dev.headrace.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** An empty database in this JVM, with a connection of the test's own. */
final class TestDatabase implements AutoCloseable {
    enum Engine {
        H2,
        SQLITE
    }

    final JdbcDatabase database;
    private final Connection connection;

    TestDatabase(Engine engine, Path folder) throws SQLException {
        String url = engine == Engine.H2
                ? "jdbc:h2:mem:" + folder.getFileName()
                : "jdbc:sqlite:" + folder.resolve("test.db") + "?journal_mode=WAL&busy_timeout=60000";
        database = JdbcDatabase.at(url);
        connection = DriverManager.getConnection(url);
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

    /** H2 only. */
    void dropOtherConnections() throws SQLException {
        execute("SELECT ABORT_SESSION(SESSION_ID) FROM INFORMATION_SCHEMA.SESSIONS WHERE SESSION_ID <> SESSION_ID()");
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
