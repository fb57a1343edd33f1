package dev.headrace.jdbc;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What a driver's exception means.
 *
 * @param state as the dialect reads it
 */
record Trouble(SQLException exception, String state) {
    private static final int CAUSES_SHOWN = 5;

    /** A batch's own exception only wraps the real one, and its message may repeat the statement with all its values. */
    static SQLException unwrapped(SQLException thrown) {
        if (thrown instanceof BatchUpdateException && thrown.getCause() instanceof SQLException cause) {
            return cause;
        }
        SQLException next = thrown.getNextException();
        return thrown instanceof BatchUpdateException && next != null ? next : thrown;
    }

    private boolean isOf(String... prefixes) {
        for (String prefix : prefixes) {
            if (state.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** The values are at fault: they are no data of the type, or break a constraint or limit, or a trigger objects. */
    boolean refusesValues() {
        return isOf("21", "22", "23", "27", "44", "45", "54000", "P0");
    }

    /** The connection is lost, or the server is starting, stopping, full, read-only or kept waiting by a lock. */
    boolean mayPass() {
        return !lasts()
                && !refusesValues()
                && (isOf("08", "25006", "40", "53", "55P03", "57")
                        || exception instanceof SQLTransientException
                        || exception instanceof SQLRecoverableException);
    }

    /** The job's settings, the table or the rights on it are at fault, so a restart would meet the same. */
    boolean lasts() {
        return isOf("0A", "28", "3D", "3F", "42", "08004");
    }

    /** How MySQL's upsert fails when it meets the row of another key. */
    boolean isCollision() {
        return isOf("21000");
    }

    boolean isMissingTable() {
        return isOf("42P01");
    }

    /** Drivers quote values in many messages, so these are shown only for states that never have to do with any. */
    String describe(boolean valuesInPlay) {
        String code = " (SQL state %s%s)"
                .formatted(
                        exception.getSQLState(),
                        exception.getErrorCode() == 0 ? "" : ", error " + exception.getErrorCode());
        if (valuesInPlay && !isOf("08", "0A", "25", "28", "3D", "3F", "42", "53", "55", "57", "58")) {
            return (isOf("40") ? "a deadlock or a conflict with another transaction" : "the statement failed") + code;
        }
        Set<String> messages = new LinkedHashSet<>();
        Throwable cause = exception;
        for (int depth = 0; cause != null && depth < CAUSES_SHOWN; depth++) {
            String message = cause.getMessage() == null ? cause.toString() : cause.getMessage();
            messages.add(valuesInPlay ? message.lines().findFirst().orElse("") : message);
            cause = cause.getCause();
        }
        return String.join("; ", messages) + code;
    }
}
