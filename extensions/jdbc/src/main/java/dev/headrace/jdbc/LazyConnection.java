package dev.headrace.jdbc;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.jdbc.dialect.Catalog;
import dev.headrace.jdbc.dialect.Dialect;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A connection that is opened on demand, and again when it was lost. No {@link SQLException} leaves it, not even as a
 * cause, since its message may hold a password or a row's values.
 *
 * <p><b>Thread:</b> one at a time. The connection and its statements may be used only within {@link #call}.
 */
final class LazyConnection implements Catalog, Closeable {
    private static final long FIRST_PAUSE_MILLIS = 20;
    private static final long LONGEST_PAUSE_MILLIS = 2_000;
    private static final int FAILURES_BEFORE_WARNING = 4;
    private static final Duration PARTING_PATIENCE = Duration.ofSeconds(2);

    private final JdbcDatabase database;
    private final String table;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private Dialect dialect;
    private @Nullable Connection connection;
    private @Nullable Watch watch;
    private boolean hasWorked;
    // Of the current attempt.
    private boolean valuesInPlay;
    private boolean repeatable;

    @FunctionalInterface
    interface Work<T> {
        T on(Connection connection) throws SQLException, IOException;
    }

    LazyConnection(JdbcDatabase database, String table) {
        this.database = database;
        this.table = table;
        dialect = database.dialect();
    }

    Dialect dialect() {
        return dialect;
    }

    /** Does work that is harmless to repeat. After a trouble that may pass, it is tried again until the time-out. */
    <T> T call(Work<T> work) throws IOException {
        long firstFailure = 0;
        for (int failures = 1; ; failures++) {
            Trouble trouble;
            try {
                return attempt(work);
            } catch (SQLException e) {
                trouble = troubleOf(e);
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("Interrupted while waiting for table " + table + ".");
            }
            firstFailure = failures == 1 ? System.nanoTime() : firstFailure;
            // A table that was there may be about to be made anew.
            boolean passing = trouble.mayPass() || (hasWorked && trouble.isMissingTable());
            boolean late = System.nanoTime() - firstFailure >= TimeUnit.NANOSECONDS.convert(database.timeout());
            if (!passing || !repeatable || late) {
                throw failure(trouble, !passing && (trouble.lasts() || trouble.refusesValues()));
            }
            if (failures == FAILURES_BEFORE_WARNING || trouble.exception() instanceof NoAnswer) {
                System.getLogger("dev.headrace.jdbc")
                        .log(System.Logger.Level.WARNING, describe(trouble) + ". It is tried again.");
            }
            pause(failures);
        }
    }

    private <T> T attempt(Work<T> work) throws SQLException, IOException {
        valuesInPlay = false;
        repeatable = true;
        Connection open = connection == null ? connect() : connection;
        Watch watching = requireNonNull(watch);
        watching.begin(database.timeout());
        boolean usable = false;
        try {
            T result = work.on(open);
            hasWorked = true;
            usable = true;
            return result;
        } catch (SQLException e) {
            throw watching.hasIntervened() ? new NoAnswer(database.timeout()) : unlessLost(e, open);
        } catch (RuntimeException e) {
            // Drivers throw anything from a connection that was aborted under them.
            if (watching.hasIntervened()) {
                throw new NoAnswer(database.timeout());
            }
            throw e;
        } finally {
            watching.end();
            if (!usable || watching.hasIntervened()) {
                close();
            }
        }
    }

    private Connection connect() throws SQLException, IOException {
        Connection opened = database.connect();
        connection = opened;
        watch = new Watch(opened);
        dialect = Dialect.of(opened.getMetaData().getDatabaseProductName());
        return opened;
    }

    /** Not every driver has a state for a lost connection. */
    private SQLException unlessLost(SQLException e, Connection open) throws SQLException {
        return troubleOf(e).mayPass() || !open.isClosed() ? e : new SQLException("the connection was lost", "08006");
    }

    Trouble troubleOf(SQLException thrown) {
        SQLException failure = Trouble.unwrapped(thrown);
        return new Trouble(failure, dialect.stateOf(failure));
    }

    /** Deadlocked writers must not come back in step. */
    private static void pause(int failures) throws InterruptedIOException {
        long longest = Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures, 10));
        try {
            Thread.sleep(ThreadLocalRandom.current().nextLong(longest / 2, longest));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting to try the database again.");
        }
    }

    private String describe(Trouble trouble) {
        return "Table %s of %s: %s"
                .formatted(table, database, database.secrets().removeFrom(trouble.describe(valuesInPlay)));
    }

    private IOException failure(Trouble trouble, boolean lasting) {
        IOException failure = lasting ? new BadInputException(describe(trouble)) : new IOException(describe(trouble));
        failure.setStackTrace(trouble.exception().getStackTrace());
        return failure;
    }

    /** The work has had an effect, so it is not tried again. */
    void noRepeating() {
        repeatable = false;
    }

    /** The database has answered, so the time-out starts anew. */
    void step() {
        requireNonNull(watch).step();
    }

    /** A statement that takes or gives rows, and is about to be run. The session owns it. */
    PreparedStatement prepared(String sql) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = once(sql);
            statements.put(sql, statement);
        }
        requireNonNull(watch).step(statement);
        valuesInPlay = true;
        return statement;
    }

    /** A statement that is about to be run, and that the caller closes. */
    PreparedStatement once(String sql) throws SQLException {
        PreparedStatement statement = requireNonNull(connection).prepareStatement(sql);
        requireNonNull(watch).step(statement);
        return statement;
    }

    /** For when the table may have changed under them. */
    void forgetStatements() throws SQLException {
        for (PreparedStatement statement : statements.values()) {
            statement.close();
        }
        statements.clear();
    }

    @Override
    public DatabaseMetaData metaData() throws SQLException {
        return requireNonNull(connection).getMetaData();
    }

    @Override
    public List<List<String>> query(String sql, String... parameters) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (PreparedStatement statement = once(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            ResultSet result = statement.execute() ? statement.getResultSet() : null;
            while (result != null && result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(Objects.requireNonNullElse(result.getString(column), ""));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** A later call connects again. Some drivers commit an open transaction on closing, so it is rolled back first. */
    @Override
    public void close() {
        Connection old = connection;
        connection = null;
        statements.clear();
        if (old == null) {
            return;
        }
        Watch parting = requireNonNull(watch);
        parting.begin(PARTING_PATIENCE);
        try (old) {
            if (!old.getAutoCommit()) {
                old.rollback();
            }
        } catch (SQLException | RuntimeException ignored) {
            // Nothing is lost: whatever counts has been committed.
        } finally {
            parting.end();
        }
    }
}
