package dev.headrace.jdbc.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Bytes. Text is held as UTF-8, and a UUID as its own 16 bytes where the column has just that length.
 *
 * @param fixed whether shorter values would be filled with zeros
 */
public record BytesType(long length, boolean fixed) implements ColumnType {
    private static final int UUID_BYTES = 16;

    @Override
    public boolean takes(Class<?> field) {
        return field == byte[].class || field == String.class || field == UUID.class || field.isEnum();
    }

    @Override
    public Object toStored(Object value, Exactness exactness) {
        byte[] bytes;
        if (value instanceof UUID id && length == UUID_BYTES) {
            bytes = ByteBuffer.allocate(UUID_BYTES)
                    .putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits())
                    .array();
        } else {
            bytes = value instanceof byte[] given
                    ? given
                    : FieldValues.forDriver(value).toString().getBytes(UTF_8);
        }
        if (bytes.length > length || (fixed && bytes.length < length)) {
            throw new Misfit(
                    "is too %s: the column holds %d bytes".formatted(bytes.length > length ? "long" : "short", length));
        }
        return bytes;
    }

    @Override
    public @Nullable Object read(ResultSet row, int position, Class<?> field) throws SQLException {
        byte[] bytes = row.getBytes(position);
        if (bytes == null || field == byte[].class) {
            return bytes;
        } else if (field == UUID.class && bytes.length == UUID_BYTES) {
            ByteBuffer halves = ByteBuffer.wrap(bytes);
            return new UUID(halves.getLong(), halves.getLong());
        }
        return FieldValues.parse(decode(bytes), field);
    }

    static String decode(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new Misfit("is no text in UTF-8");
        }
    }
}
