package dev.headrace.jdbc.column;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Text.
 *
 * @param length the most characters
 * @param padded whether shorter text is filled with spaces, which then are no part of it
 */
public record TextType(long length, boolean padded) implements ColumnType {
    public static final TextType UNLIMITED = new TextType(Long.MAX_VALUE, false);

    @Override
    public boolean takes(Class<?> field) {
        return !padded || field != byte[].class;
    }

    @Override
    public Object toStored(Object value, Exactness exactness) {
        Object given;
        if (value instanceof BigDecimal) {
            given = NumberConversions.decimal(value).toPlainString();
        } else if (value instanceof byte[] bytes) {
            given = BytesType.decode(bytes);
        } else {
            given = value instanceof Number ? value.toString() : FieldValues.forDriver(value);
        }
        if (!(given instanceof String whole)) {
            return given;
        }
        String text = unpadded(whole);
        // Databases cut the excess without a word if it is all spaces.
        if (text.length() > length && text.codePointCount(0, text.length()) > length) {
            throw new Misfit("is too long: the column holds " + length + " characters");
        }
        return text;
    }

    @Override
    public @Nullable Object read(ResultSet row, int position, Class<?> field) throws SQLException {
        Object value = FieldValues.read(row, position, field);
        return value instanceof String text ? unpadded(text) : value;
    }

    private String unpadded(String text) {
        int end = text.length();
        while (padded && end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }
}
