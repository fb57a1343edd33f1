package dev.headrace.jdbc;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.jdbc.column.ArrayType;
import dev.headrace.jdbc.column.Column;
import dev.headrace.jdbc.column.ColumnType;
import dev.headrace.jdbc.column.FieldValues;
import dev.headrace.jdbc.dialect.Dialect.Reported;
import dev.headrace.jdbc.dialect.TableName;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.TypeInformation;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a table, and keeps its description current while the table is altered. <b>Thread:</b> its session's. */
final class Describer<R> {
    // Comparing the columns is one cheap query. Only a new description shows a change to the indexes.
    private static final long COLUMNS_TRUSTED_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long DESCRIPTION_TRUSTED_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final LazyConnection session;
    private final String name;
    private final RecordBinding<R> binding;
    private @Nullable DescribedTable<R> table;
    private @Nullable Connection describedOn;
    private long describedAt;
    private long comparedAt;

    private record Shape(List<Reported> columns, String schema) {}

    Describer(LazyConnection session, String name, TypeInformation<R> type) {
        this.session = session;
        this.name = name;
        binding = RecordBinding.of(type);
    }

    /** The same instance for as long as it holds. It commits, so no transaction may be under way. */
    @SuppressWarnings("ReferenceEquality")
    DescribedTable<R> current(Connection connection) throws SQLException, BadInputException {
        long now = System.nanoTime();
        boolean recent = connection == describedOn && now - describedAt < DESCRIPTION_TRUSTED_NANOS;
        if (table != null && recent && now - comparedAt < COLUMNS_TRUSTED_NANOS) {
            return table;
        }
        connection.setAutoCommit(true);
        if (table == null
                || !recent
                || !shapeOf(table.stored().quoted()).columns().equals(table.reported())) {
            session.forgetStatements();
            table = find(connection);
            describedOn = connection;
            describedAt = now;
        }
        comparedAt = now;
        return table;
    }

    /** Has the next call look at the table's columns. */
    void doubt() {
        comparedAt = System.nanoTime() - COLUMNS_TRUSTED_NANOS;
    }

    /** Tries each part of the name as it is written, and then as the database would store it without quotes. */
    private DescribedTable<R> find(Connection connection) throws SQLException, BadInputException {
        DatabaseMetaData database = connection.getMetaData();
        if (database.getIdentifierQuoteString().isBlank()) {
            throw new BadInputException("The database cannot quote names, so they cannot be passed to it safely.");
        }
        int dot = name.indexOf('.');
        SQLException failure = null;
        for (String owner : dot < 0 ? List.of("") : spellings(name.substring(0, dot), database)) {
            for (String own : spellings(name.substring(dot + 1), database)) {
                String quoted = (owner.isEmpty() ? "" : quote(owner) + ".") + quote(own);
                Shape shape;
                try {
                    shape = shapeOf(quoted);
                } catch (SQLException e) {
                    if (session.troubleOf(e).mayPass()) {
                        throw e;
                    }
                    // A table that is there, but forbidden, says more than a spelling that is not.
                    failure = failure == null || session.troubleOf(failure).isMissingTable() ? e : failure;
                    continue;
                }
                return describe(locate(connection, owner, own, quoted, shape), shape.columns());
            }
        }
        throw Objects.requireNonNull(failure);
    }

    private static List<String> spellings(String part, DatabaseMetaData database) throws SQLException {
        String folded = database.storesUpperCaseIdentifiers()
                ? part.toUpperCase(Locale.ROOT)
                : database.storesLowerCaseIdentifiers() ? part.toLowerCase(Locale.ROOT) : part;
        return Stream.of(part, folded).distinct().toList();
    }

    private String quote(String identifier) throws SQLException {
        String mark = session.metaData().getIdentifierQuoteString();
        return mark + identifier.replace(mark, mark + mark) + mark;
    }

    private Shape shapeOf(String quoted) throws SQLException {
        try (PreparedStatement statement = session.once("SELECT * FROM " + quoted + " WHERE 1 = 0");
                ResultSet empty = statement.executeQuery()) {
            ResultSetMetaData found = empty.getMetaData();
            List<Reported> columns = new ArrayList<>();
            for (int i = 1; i <= found.getColumnCount(); i++) {
                columns.add(new Reported(
                        found.getColumnLabel(i),
                        found.getColumnType(i),
                        found.getColumnTypeName(i),
                        found.getPrecision(i),
                        found.getScale(i),
                        found.isSigned(i)));
            }
            return new Shape(columns, Objects.requireNonNullElse(found.getSchemaName(1), ""));
        }
    }

    private TableName locate(Connection connection, String owner, String own, String quoted, Shape shape)
            throws SQLException {
        if (!connection.getMetaData().supportsSchemasInDataManipulation()) {
            return new TableName(owner.isEmpty() ? connection.getCatalog() : owner, null, own, quoted);
        }
        String schema = owner.isEmpty() ? session.dialect().schemaOf(session, quoted, shape.schema()) : owner;
        return new TableName(connection.getCatalog(), schema, own, quoted);
    }

    private DescribedTable<R> describe(TableName stored, List<Reported> reported)
            throws SQLException, BadInputException {
        List<Column> columns = new ArrayList<>();
        try {
            for (int index :
                    binding.columnsIn(reported.stream().map(Reported::name).toList())) {
                columns.add(columnFor(columns.size(), reported.get(index)));
            }
        } catch (IllegalArgumentException e) {
            throw new BadInputException("Table " + name + ": " + e.getMessage() + ".");
        }
        List<String> primaryKey = new ArrayList<>();
        try (ResultSet key = session.metaData().getPrimaryKeys(stored.catalog(), stored.schema(), stored.table())) {
            while (key.next()) {
                primaryKey.add(key.getString("COLUMN_NAME"));
            }
        }
        columns = session.dialect().adopt(session, stored, columns);
        for (int field = 0; field < columns.size(); field++) {
            Column column = columns.get(field);
            if (!column.type().takes(column.field())) {
                throw new BadInputException("Table %s: column %s (%s) does not suit the %s field %s."
                        .formatted(
                                name,
                                column.name(),
                                column.typeName(),
                                column.field().getSimpleName(),
                                binding.names().get(field)));
            }
        }
        return new DescribedTable<>(name, stored, binding, reported, columns, primaryKey);
    }

    private Column columnFor(int field, Reported column) throws SQLException {
        Class<?> element = FieldValues.elementOf(binding.typeAt(field));
        ColumnType type = session.dialect().typeOf(column, element);
        if (element != null && !(type instanceof ArrayType)) {
            throw new IllegalArgumentException("the field %s needs an array column of PostgreSQL, but %s is %s"
                    .formatted(binding.names().get(field), column.name(), column.typeName()));
        }
        String quoted = quote(column.name());
        Class<?> fieldClass = binding.typeAt(field).getTypeClass();
        return new Column(column.name(), quoted, column.typeName(), column.sqlType(), type, fieldClass, quoted, "?");
    }
}
