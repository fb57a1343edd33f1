package dev.headrace.jdbc;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.TypeInformation;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as the database describes it, with a column for each field of a type. Every name in its SQL is quoted.
 *
 * @param name as the user gave it
 * @param columns quoted, in the order of the fields
 * @param primaryKey fields; empty if the table has none, or one with a column that is no field
 */
record DescribedTable<R>(
        String name,
        String quotedName,
        String product,
        RecordBinding<R> binding,
        List<String> columns,
        List<ColumnCodec> codecs,
        List<String> primaryKey) {
    // The drivers of PostgreSQL and SQL Server do not report these as TIMESTAMP_WITH_TIMEZONE.
    private static final Set<String> ZONED_TYPE_NAMES = Set.of("timestamptz", "datetimeoffset");

    /** Refuses, while the job is being built, a type that no table could be bound to. */
    static <R> TypeInformation<R> checked(TypeInformation<R> type) {
        RecordBinding<R> binding = RecordBinding.of(type);
        for (int field = 0; field < binding.names().size(); field++) {
            ColumnCodec.requireSupported(
                    binding.names().get(field), binding.typeAt(field).getTypeClass());
        }
        return type;
    }

    /** Tries the name as it is written, and then as the database would store it without quotes. */
    static <R> DescribedTable<R> describe(Connection connection, String name, TypeInformation<R> type)
            throws SQLException, BadInputException {
        DatabaseMetaData database = connection.getMetaData();
        String folded = database.storesUpperCaseIdentifiers()
                ? name.toUpperCase(Locale.ROOT)
                : database.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
        try {
            return describe(connection, name, name, RecordBinding.of(type));
        } catch (SQLException e) {
            if (folded.equals(name)) {
                throw e;
            }
            return describe(connection, name, folded, RecordBinding.of(type));
        }
    }

    private static <R> DescribedTable<R> describe(
            Connection connection, String name, String storedName, RecordBinding<R> binding)
            throws SQLException, BadInputException {
        DatabaseMetaData database = connection.getMetaData();
        String mark = database.getIdentifierQuoteString();
        if (mark.isBlank()) {
            throw new SQLException("The database cannot quote names, so they cannot be passed to it safely.");
        }
        String[] parts = storedName.split("\\.", 2);
        String quotedName = Stream.of(parts).map(part -> quote(part, mark)).collect(Collectors.joining("."));
        List<String> columns = new ArrayList<>();
        List<ColumnCodec> codecs = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet empty = statement.executeQuery("SELECT * FROM " + quotedName + " WHERE 1 = 0")) {
            ResultSetMetaData found = empty.getMetaData();
            for (int index : columnsIn(found, name, binding)) {
                int sqlType = found.getColumnType(index + 1);
                boolean zoned = sqlType == Types.TIMESTAMP_WITH_TIMEZONE
                        || ZONED_TYPE_NAMES.contains(found.getColumnTypeName(index + 1));
                codecs.add(new ColumnCodec(binding.typeAt(columns.size()).getTypeClass(), sqlType, zoned));
                columns.add(quote(found.getColumnName(index + 1), mark));
            }
        }
        List<String> primaryKey = primaryKey(connection, parts, binding);
        return new DescribedTable<>(
                name, quotedName, database.getDatabaseProductName(), binding, columns, codecs, primaryKey);
    }

    private static String quote(String identifier, String mark) {
        return mark + identifier.replace(mark, mark + mark) + mark;
    }

    private static int[] columnsIn(ResultSetMetaData found, String table, RecordBinding<?> binding)
            throws SQLException, BadInputException {
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= found.getColumnCount(); column++) {
            names.add(found.getColumnName(column));
        }
        try {
            return binding.columnsIn(names);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("Table " + table + ": " + e.getMessage() + ".");
        }
    }

    private static List<String> primaryKey(Connection connection, String[] name, RecordBinding<?> binding)
            throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        String catalog = connection.getCatalog();
        String schema = connection.getSchema();
        if (name.length > 1 && database.supportsSchemasInDataManipulation()) {
            schema = name[0];
        } else if (name.length > 1) {
            catalog = name[0];
        }
        List<String> fields = new ArrayList<>();
        try (ResultSet key = database.getPrimaryKeys(catalog, schema, name[name.length - 1])) {
            while (key.next()) {
                int field = binding.fieldOf(key.getString("COLUMN_NAME"));
                if (field < 0) {
                    return List.of();
                }
                fields.add(binding.names().get(field));
            }
        }
        return fields;
    }

    String select() {
        return "SELECT " + String.join(", ", columns) + " FROM " + quotedName;
    }

    /** The current row of a {@link #select}. */
    R read(ResultSet row) throws SQLException, BadInputException {
        @Nullable Object[] values = new Object[columns.size()];
        for (int field = 0; field < values.length; field++) {
            try {
                values[field] = codecs.get(field).read(row, field + 1);
            } catch (ArithmeticException | IllegalArgumentException e) {
                throw new BadInputException("Table %s: the value %s of column %s does not fit the %s field %s."
                        .formatted(
                                name,
                                row.getString(field + 1),
                                columns.get(field),
                                codecs.get(field).type().getSimpleName(),
                                binding.names().get(field)));
            }
        }
        try {
            return binding.create(values);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("Table " + name + ": " + e.getMessage() + ".", e);
        }
    }
}
