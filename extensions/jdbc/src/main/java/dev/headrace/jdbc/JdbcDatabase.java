package dev.headrace.jdbc;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.jdbc.dialect.Dialect;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** How to connect to a database, whose driver the application brings. Instances are immutable. */
public final class JdbcDatabase implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);
    // The driver's own time-out comes second, since it tells less and leaves the statement running on the server.
    private static final Duration DRIVERS_GRACE = Duration.ofSeconds(3);

    private final String url;
    private final Properties properties;
    private final Duration timeout;

    private JdbcDatabase(String url, Properties properties, Duration timeout) {
        this.url = url;
        this.properties = properties;
        this.timeout = timeout;
    }

    public static JdbcDatabase at(String url) {
        if (!url.matches("(?s)jdbc:[\\w-]+:.*")) {
            throw new IllegalArgumentException("A JDBC URL starts with jdbc: and the driver's name, as in jdbc:h2:.");
        }
        return new JdbcDatabase(url, new Properties(), Duration.ofMinutes(1));
    }

    public JdbcDatabase withCredentials(String user, String password) {
        return withProperty("user", user).withProperty("password", password);
    }

    /** A setting of the driver. */
    public JdbcDatabase withProperty(String name, String value) {
        Properties more = (Properties) properties.clone();
        more.setProperty(name, value);
        return new JdbcDatabase(url, more, timeout);
    }

    /** How long an answer is awaited, and how long a trouble that may pass is tried again, in place of a minute. */
    public JdbcDatabase withTimeout(Duration time) {
        if (time.toMillis() < 1 || time.compareTo(LONGEST_TIMEOUT) > 0) {
            throw new IllegalArgumentException("A time-out must be between a millisecond and a day, not " + time + ".");
        }
        return new JdbcDatabase(url, properties, time);
    }

    Duration timeout() {
        return timeout;
    }

    /** As far as the URL tells. */
    Dialect dialect() {
        return Dialect.of(toString());
    }

    /** Connects on another thread, since until there is a connection to abort, nothing gets a thread out of a driver. */
    Connection connect() throws SQLException, IOException {
        Driver driver = driver();
        CompletableFuture<Connection> opened = new CompletableFuture<>();
        Watch.daemon(() -> connect(driver, opened)).start();
        try {
            return opened.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS).get();
        } catch (InterruptedException e) {
            if (!opened.cancel(false) && !opened.isCompletedExceptionally()) {
                opened.join().close();
            }
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while connecting to " + this);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            } else if (e.getCause() instanceof TimeoutException) {
                throw new NoAnswer(timeout);
            }
            // A driver that stumbles over the URL may quote it, and the session cleans only this kind.
            throw e.getCause() instanceof SQLException refused ? refused : new SQLException(e.getCause());
        }
    }

    private void connect(Driver driver, CompletableFuture<Connection> opened) {
        try {
            Properties settings = (Properties) properties.clone();
            dialect().driverSettings(timeout.plus(DRIVERS_GRACE)).forEach((name, value) -> {
                if (!url.contains(name + "=")) {
                    settings.putIfAbsent(name, value);
                }
            });
            Connection connection = driver.connect(url, settings);
            if (!opened.complete(connection)) {
                connection.close();
            }
        } catch (Throwable thrown) {
            opened.completeExceptionally(thrown);
        }
    }

    private Driver driver() throws BadInputException {
        // DriverManager looks for drivers once, which on a cluster is before the job's jar is there.
        ServiceLoader.load(Driver.class).forEach(registersItself -> {});
        try {
            return DriverManager.getDriver(url);
        } catch (SQLException none) {
            throw new BadInputException("No driver takes the URL " + this
                    + " Add the database's JDBC driver to the job, or correct the URL.");
        }
    }

    Secrets secrets() {
        return new Secrets(url, toString(), properties);
    }

    /** Only the driver's name, since each driver has its own ways to put a password in the rest. */
    @Override
    public String toString() {
        return url.substring(0, url.indexOf(':', "jdbc:".length())) + ":...";
    }
}
