package dev.headrace.jdbc.dialect;

import org.jspecify.annotations.Nullable;

/** A table as the database spells it. The first three are as {@link java.sql.DatabaseMetaData} takes them. */
public record TableName(@Nullable String catalog, @Nullable String schema, String table, String quoted) {
    /** The schema or, in a database without schemas, the catalog. */
    String owner() {
        return String.valueOf(schema == null ? catalog : schema);
    }
}
