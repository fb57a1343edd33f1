package dev.headrace.jdbc.column;

import java.lang.reflect.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An array of PostgreSQL for a field that is a list or array. It is written as a literal, which suits every element type. */
public record ArrayType(ColumnType element, Class<?> elementClass) implements ColumnType {
    private static final int VALUE_COLUMN = 2;

    @Override
    public boolean takes(Class<?> field) {
        return element.takes(elementClass);
    }

    @Override
    public Object toStored(Object value, Exactness exactness) {
        Object array = value instanceof List<?> list ? list.toArray() : value;
        StringJoiner literal = new StringJoiner(",", "{", "}");
        for (int i = 0; i < Array.getLength(array); i++) {
            Object each = Array.get(array, i);
            literal.add(each == null ? "NULL" : quoted(element.toStored(each, exactness)));
        }
        return literal.toString();
    }

    private static String quoted(Object stored) {
        String text = stored instanceof byte[] bytes ? "\\x" + HexFormat.of().formatHex(bytes) : stored.toString();
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    @Override
    public @Nullable Object read(ResultSet row, int position, Class<?> field) throws SQLException {
        java.sql.Array stored = row.getArray(position);
        if (stored == null) {
            return null;
        }
        List<@Nullable Object> elements = new ArrayList<>();
        try (ResultSet each = stored.getResultSet()) {
            while (each.next()) {
                elements.add(element.read(each, VALUE_COLUMN, elementClass));
            }
        }
        if (field == List.class) {
            return elements;
        }
        Object array = Array.newInstance(field.getComponentType(), elements.size());
        for (int i = 0; i < elements.size(); i++) {
            Array.set(array, i, elements.get(i));
        }
        return array;
    }
}
