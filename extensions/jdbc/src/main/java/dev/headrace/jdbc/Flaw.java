package dev.headrace.jdbc;

import java.util.Collection;

/** Why a record cannot be written. It holds none of the record's values, since it ends up in logs. */
record Flaw(String place, String cause) {
    /** There are no columns if the database does not tell them. */
    static Flaw in(Collection<String> columns, String cause) {
        return new Flaw(columns.isEmpty() ? "a record" : "column " + String.join(", ", columns), cause);
    }
}
