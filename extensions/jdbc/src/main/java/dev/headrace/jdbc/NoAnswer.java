package dev.headrace.jdbc;

import java.sql.SQLException;
import java.time.Duration;

/** The database has been silent for the whole time-out. */
final class NoAnswer extends SQLException {
    private static final long serialVersionUID = 1L;

    NoAnswer(Duration timeout) {
        super(
                "no answer for %d ms; the server or the network may hang, the table be locked, or the statement need a longer withTimeout(...)"
                        .formatted(timeout.toMillis()),
                "08006");
    }
}
