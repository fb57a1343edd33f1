package dev.headrace.jdbc;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A connection that is opened on demand, and again when it was lost. No {@link SQLException} leaves it, not even as a
 * cause, since its message may hold a password.
 *
 * <p><b>Thread:</b> one at a time.
 */
final class Session implements Closeable {
    private static final int ATTEMPTS = 4;
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final int VALIDATION_SECONDS = 5;
    private static final int CAUSES_SHOWN = 5;

    private final JdbcDatabase database;
    private final String table;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private @Nullable Connection connection;

    @FunctionalInterface
    interface Work<T> {
        T on(Connection connection) throws SQLException, IOException;
    }

    Session(JdbcDatabase database, String table) {
        this.database = database;
        this.table = table;
    }

    /** Does work that is harmless to repeat, and repeats it after a lost connection or a deadlock. */
    <T> T call(Work<T> work) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return work.on(connection());
            } catch (SQLException e) {
                boolean passing = mayPass(e);
                abandon();
                if (!passing || attempt == ATTEMPTS) {
                    throw failure(e);
                }
                pause(FIRST_PAUSE_MILLIS << (2 * (attempt - 1)));
            } catch (IOException | RuntimeException e) {
                abandon();
                throw e;
            }
        }
    }

    Connection connection() throws SQLException {
        if (connection == null) {
            connection = database.connect();
        }
        return connection;
    }

    /** The session owns the statement. */
    PreparedStatement prepared(String sql) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection().prepareStatement(sql);
            statements.put(sql, statement);
        }
        return statement;
    }

    /** Class 08 is a failure of the connection, and class 40 a transaction that the database rolled back. */
    private boolean mayPass(SQLException e) {
        String state = String.valueOf(e.getSQLState());
        try {
            return e instanceof SQLTransientException
                    || state.startsWith("40")
                    || (connection == null ? state.startsWith("08") : !connection.isValid(VALIDATION_SECONDS));
        } catch (SQLException unusable) {
            return true;
        }
    }

    private static void pause(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting to try the database again.");
        }
    }

    IOException failure(SQLException e) {
        Set<String> messages = new LinkedHashSet<>();
        Throwable cause = e;
        for (int depth = 0; cause != null && depth < CAUSES_SHOWN; depth++) {
            messages.add(cause.getMessage() == null ? cause.toString() : cause.getMessage());
            cause = cause.getCause();
        }
        IOException failure = new IOException("Table %s of %s: %s (SQL state %s)"
                .formatted(
                        table, database, database.secrets().removeFrom(String.join("; ", messages)), e.getSQLState()));
        failure.setStackTrace(e.getStackTrace());
        return failure;
    }

    /** Some drivers commit an open transaction on closing, so it is rolled back first. */
    private void abandon() {
        Connection old = connection;
        connection = null;
        statements.clear();
        try (old) {
            if (old != null && !old.getAutoCommit()) {
                old.rollback();
            }
        } catch (SQLException ignored) {
            // Nothing is lost: whatever counts has been committed.
        }
    }

    @Override
    public void close() {
        abandon();
    }
}
