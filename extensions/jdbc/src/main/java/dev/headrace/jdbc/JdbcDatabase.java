package dev.headrace.jdbc;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceLoader;

/** How to connect to a database, whose driver the application brings. Instances are immutable. */
public final class JdbcDatabase implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String url;
    private final Properties properties;

    private JdbcDatabase(String url, Properties properties) {
        this.url = url;
        this.properties = properties;
    }

    public static JdbcDatabase at(String url) {
        if (!url.matches("(?s)jdbc:[\\w-]+:.*")) {
            throw new IllegalArgumentException("A JDBC URL starts with jdbc: and the driver's name, as in jdbc:h2:.");
        }
        return new JdbcDatabase(url, new Properties());
    }

    public JdbcDatabase withCredentials(String user, String password) {
        return withProperty("user", user).withProperty("password", password);
    }

    /** A setting of the driver. */
    public JdbcDatabase withProperty(String name, String value) {
        Properties more = (Properties) properties.clone();
        more.setProperty(name, value);
        return new JdbcDatabase(url, more);
    }

    Connection connect() throws SQLException {
        // DriverManager looks for drivers once, which on a cluster is before the job's jar is there.
        ServiceLoader.load(Driver.class).forEach(registersItself -> {});
        try {
            return DriverManager.getConnection(url, (Properties) properties.clone());
        } catch (RuntimeException e) {
            // A driver that stumbles over the URL may quote it, and the session cleans only this kind.
            throw new SQLException(e);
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
