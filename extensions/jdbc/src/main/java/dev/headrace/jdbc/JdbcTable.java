package dev.headrace.jdbc;

import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.time.Duration;

/**
 * A table or view of a database, for a lookup join. Columns are matched to fields by name, and others are not read. It
 * has no change log, so a full cache loads it anew, by default every five minutes.
 */
public final class JdbcTable<R> implements LookupTable<R> {
    private static final long serialVersionUID = 1L;

    private final JdbcDatabase database;
    private final String name;
    private final TypeInformation<R> type;

    private JdbcTable(JdbcDatabase database, String name, TypeInformation<R> type) {
        this.database = database;
        this.name = name;
        this.type = DescribedTable.checked(type);
    }

    /** The name is {@code table} or {@code schema.table}, without quotes. */
    public static <R> JdbcTable<R> of(JdbcDatabase database, String name, Class<R> type) {
        return of(database, name, TypeInformation.of(type));
    }

    public static <R> JdbcTable<R> of(JdbcDatabase database, String name, TypeInformation<R> type) {
        return new JdbcTable<>(database, name, type);
    }

    @Override
    public TypeInformation<R> rowType() {
        return type;
    }

    @Override
    public Duration refreshInterval() {
        return Duration.ofMinutes(5);
    }

    @Override
    public LookupReader<R> open() throws IOException {
        return new TableReader<>(database, name, type);
    }
}
