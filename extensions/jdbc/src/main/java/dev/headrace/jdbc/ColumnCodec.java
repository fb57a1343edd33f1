package dev.headrace.jdbc;

import dev.headrace.types.InvalidTypesException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Moves values between one column and one field. A number that does not fit a whole-number field is refused, never cut
 * or rounded. An {@link Instant} is UTC in a column without a zone.
 *
 * @param sqlType the column's, from {@link Types}
 * @param zoned whether the column holds a time with its zone
 */
record ColumnCodec(Class<?> type, int sqlType, boolean zoned) {
    // Types that JDBC 4.2 obliges a driver to map.
    private static final Set<Class<?>> MAPPED_BY_DRIVER = Set.of(
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetDateTime.class,
            java.sql.Date.class,
            java.sql.Time.class,
            java.sql.Timestamp.class);
    private static final Set<Class<?>> MAPPED_HERE = Set.of(
            String.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            byte[].class,
            UUID.class,
            Instant.class);

    static void requireSupported(String field, Class<?> type) {
        if (!type.isEnum() && !MAPPED_HERE.contains(type) && !MAPPED_BY_DRIVER.contains(type)) {
            throw new InvalidTypesException(
                    "The field %s is a %s, which no column can hold. Use a number, string, enum, date, time, UUID or byte[]."
                            .formatted(field, type.getSimpleName()));
        }
    }

    /** Throws an {@link ArithmeticException} or {@link IllegalArgumentException} for a value that does not fit. */
    @Nullable
    Object read(ResultSet row, int column) throws SQLException {
        if (type == String.class) {
            return row.getString(column);
        } else if (type == byte[].class) {
            return row.getBytes(column);
        } else if (type == Boolean.class) {
            return unlessNull(row.getBoolean(column), row);
        } else if (type == Double.class) {
            return unlessNull(row.getDouble(column), row);
        } else if (type == Float.class) {
            return unlessNull(row.getFloat(column), row);
        } else if (Number.class.isAssignableFrom(type)) {
            return convert(row.getBigDecimal(column), this::exactly);
        } else if (type == UUID.class) {
            return convert(row.getString(column), UUID::fromString);
        } else if (type.isEnum()) {
            return convert(row.getString(column), this::constant);
        } else if (type == Instant.class) {
            return zoned
                    ? convert(row.getObject(column, OffsetDateTime.class), OffsetDateTime::toInstant)
                    : convert(row.getObject(column, LocalDateTime.class), time -> time.toInstant(ZoneOffset.UTC));
        }
        return row.getObject(column) == null ? null : row.getObject(column, type);
    }

    private static @Nullable Object unlessNull(Object value, ResultSet row) throws SQLException {
        return row.wasNull() ? null : value;
    }

    private static <V> @Nullable Object convert(@Nullable V value, Function<V, Object> conversion) {
        return value == null ? null : conversion.apply(value);
    }

    private Object exactly(BigDecimal number) {
        if (type == Long.class) {
            return number.longValueExact();
        } else if (type == Integer.class) {
            return number.intValueExact();
        } else if (type == Short.class) {
            return number.shortValueExact();
        } else if (type == Byte.class) {
            return number.byteValueExact();
        }
        return type == BigInteger.class ? number.toBigIntegerExact() : number;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private Object constant(String name) {
        return Enum.valueOf((Class) type, name.stripTrailing());
    }

    void bind(PreparedStatement statement, int parameter, @Nullable Object value) throws SQLException {
        if (value == null) {
            statement.setNull(parameter, zoned ? Types.TIMESTAMP_WITH_TIMEZONE : sqlType);
        } else if (value instanceof Instant time) {
            OffsetDateTime utc = time.atOffset(ZoneOffset.UTC);
            statement.setObject(parameter, zoned ? utc : utc.toLocalDateTime());
        } else if (value instanceof BigInteger number) {
            statement.setBigDecimal(parameter, new BigDecimal(number));
        } else if (value instanceof UUID || value instanceof Enum<?> || value instanceof String) {
            String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
            // As OTHER, text is converted by the database to a type of its own, such as uuid or json.
            statement.setObject(parameter, text, sqlType == Types.OTHER ? Types.OTHER : Types.VARCHAR);
        } else {
            statement.setObject(parameter, value);
        }
    }
}
