package dev.headrace.jdbc;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.jdbc.column.Column;
import dev.headrace.jdbc.column.FieldValues;
import dev.headrace.jdbc.column.Misfit;
import dev.headrace.jdbc.dialect.Dialect.Reported;
import dev.headrace.jdbc.dialect.TableName;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.TypeInformation;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table as the database described it at one time, with a column for each field of a type. Every name in its SQL is quoted.
 *
 * @param name as the user gave it
 * @param reported all its columns
 * @param columns in the order of the fields
 * @param primaryKey the names of its columns, whether or not they have fields
 */
record DescribedTable<R>(
        String name,
        TableName stored,
        RecordBinding<R> binding,
        List<Reported> reported,
        List<Column> columns,
        List<String> primaryKey) {
    /** Refuses, while the job is being built, a type that no table could be bound to. */
    static <R> TypeInformation<R> checked(TypeInformation<R> type) {
        RecordBinding<R> binding = RecordBinding.of(type);
        for (int field = 0; field < binding.names().size(); field++) {
            FieldValues.requireSupported(binding.names().get(field), binding.typeAt(field));
        }
        return type;
    }

    /** Empty if the table has no primary key, or one with a column that is no field. */
    List<String> primaryKeyFields() {
        List<Integer> fields = primaryKey.stream().map(binding::fieldOf).toList();
        return fields.contains(-1)
                ? List.of()
                : fields.stream().map(binding.names()::get).toList();
    }

    Column columnOf(String field) {
        return columns.get(binding.fieldOf(field));
    }

    String select() {
        return "SELECT " + columns.stream().map(Column::selected).collect(Collectors.joining(", ")) + " FROM "
                + stored.quoted();
    }

    /** A condition with a parameter for each column. */
    static String equalTo(List<Column> key) {
        return key.stream()
                .map(column -> column.quoted() + " = " + column.parameter())
                .collect(Collectors.joining(" AND "));
    }

    /** The current row of a {@link #select}. */
    R read(ResultSet row) throws SQLException, BadInputException {
        @Nullable Object[] values = new Object[columns.size()];
        for (int field = 0; field < values.length; field++) {
            Column column = columns.get(field);
            try {
                values[field] = column.type().read(row, field + 1, column.field());
            } catch (SQLException | RuntimeException e) {
                // Without the cause, which may quote the value.
                if (row.isClosed()) {
                    throw e;
                }
                throw new BadInputException("Table %s: a value of column %s (%s) does not fit the %s field %s%s."
                        .formatted(
                                name,
                                column.name(),
                                column.typeName(),
                                column.field().getSimpleName(),
                                binding.names().get(field),
                                e instanceof Misfit ? ": it " + e.getMessage() : ""));
            }
        }
        try {
            return binding.create(values);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("Table " + name + ": " + e.getMessage() + ".", e);
        }
    }
}
