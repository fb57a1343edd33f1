package dev.headrace.jdbc;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The databases that tests run on. H2 and SQLite are always there. The three servers take part when {@code jdbc.postgresql},
 * {@code jdbc.mysql} and {@code jdbc.mariadb} give their {@code host:port}, as {@code .ci/databases} does. Their
 * administrators must need no password.
 */
enum Engine {
    H2,
    SQLITE,
    POSTGRESQL,
    MYSQL,
    MARIADB;

    static List<Engine> all() {
        return Stream.concat(Stream.of(H2, SQLITE), servers().stream()).toList();
    }

    /** All of them if any is given, so that one which was forgotten fails its tests. */
    static List<Engine> servers() {
        List<Engine> servers = List.of(POSTGRESQL, MYSQL, MARIADB);
        return servers.stream().anyMatch(server -> System.getProperty(server.property()) != null) ? servers : List.of();
    }

    static boolean serversAreGiven() {
        return !servers().isEmpty();
    }

    static List<Engine> mysqls() {
        return List.of(MYSQL, MARIADB);
    }

    String driver() {
        return name().toLowerCase(Locale.ROOT);
    }

    private String property() {
        return "jdbc." + driver();
    }

    String address() {
        String address = System.getProperty(property());
        if (address == null) {
            throw new IllegalStateException("Give the server's address as -D" + property() + "=127.0.0.1:PORT.");
        }
        return address;
    }

    boolean isMySql() {
        return this == MYSQL || this == MARIADB;
    }
}
