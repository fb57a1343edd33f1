package dev.headrace.jdbc.column;

import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/**
 * A column, as it is used for one field.
 *
 * @param sqlType from {@link java.sql.Types}
 * @param field the field's class, boxed
 * @param selected the SQL that gives its value
 * @param parameter the SQL that takes one, with one question mark
 */
public record Column(
        String name,
        String quoted,
        String typeName,
        int sqlType,
        ColumnType type,
        Class<?> field,
        String selected,
        String parameter) {
    public Column withType(ColumnType other) {
        return new Column(name, quoted, typeName, sqlType, other, field, selected, parameter);
    }

    public Column withSql(String selectedSql, String parameterSql) {
        return new Column(name, quoted, typeName, sqlType, type, field, selectedSql, parameterSql);
    }

    public boolean holdsText() {
        return type instanceof TextType && (field == String.class || field.isEnum());
    }

    /** Throws a {@link Misfit} if the column would change the value. */
    public @Nullable Object toStored(@Nullable Object value, Exactness exactness) {
        try {
            return value == null ? null : type.toStored(value, exactness);
        } catch (DateTimeException e) {
            throw NumberConversions.outOfRange();
        }
    }
}
