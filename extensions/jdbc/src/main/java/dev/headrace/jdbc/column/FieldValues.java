package dev.headrace.jdbc.column;

import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The classes that a field may have, and how their values meet a driver where the column's type has no say. */
public final class FieldValues {
    private static final Set<Class<?>> NUMBERS = Set.of(
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class);
    private static final Set<Class<?>> TIMES = Set.of(
            Instant.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetDateTime.class,
            java.sql.Date.class,
            java.sql.Time.class,
            java.sql.Timestamp.class);
    private static final Set<Class<?>> OTHERS = Set.of(String.class, Boolean.class, byte[].class, UUID.class);

    private FieldValues() {}

    public static void requireSupported(String field, TypeInformation<?> type) {
        Class<?> element = elementOf(type);
        Class<?> single = element == null ? type.getTypeClass() : element;
        if (!single.isEnum() && !isNumber(single) && !isTime(single) && !OTHERS.contains(single)) {
            throw new InvalidTypesException(
                    ("The field %s is a %s, which no column can hold. Use a number, string, enum, "
                                    + "date, time, UUID or byte[], or a list or array of those.")
                            .formatted(field, type));
        }
    }

    /** The class of the elements, boxed, if the type is a list or an array of other things than bytes. */
    public static @Nullable Class<?> elementOf(TypeInformation<?> type) {
        Class<?> whole = type.getTypeClass();
        if (whole.isArray() && whole != byte[].class) {
            return TypeInformation.of(whole.getComponentType()).getTypeClass();
        }
        return whole == List.class && !type.getTypeArguments().isEmpty()
                ? type.getTypeArguments().get(0).getTypeClass()
                : null;
    }

    static boolean isNumber(Class<?> field) {
        return NUMBERS.contains(field);
    }

    static boolean isTime(Class<?> field) {
        return TIMES.contains(field);
    }

    public static boolean isInstant(Class<?> field) {
        return field == Instant.class || field == OffsetDateTime.class || field == java.sql.Timestamp.class;
    }

    /** The value in a class that JDBC obliges a driver to take. */
    static Object forDriver(Object value) {
        if (value instanceof String text) {
            return wellFormed(text);
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof UUID) {
            return value.toString();
        } else if (value instanceof BigInteger number) {
            return new BigDecimal(number);
        }
        return value instanceof Instant time ? LocalDateTime.ofInstant(time, ZoneOffset.UTC) : value;
    }

    /** Drivers send a question mark for half a character. */
    private static String wellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                throw new Misfit("has half of a surrogate pair, as text does that was cut within a character");
            }
        }
        return text;
    }

    static @Nullable Object read(ResultSet row, int position, Class<?> field) throws SQLException {
        if (field == byte[].class) {
            return row.getBytes(position);
        } else if (field == String.class || field == UUID.class || field.isEnum()) {
            String text = row.getString(position);
            return text == null ? null : parse(text, field);
        }
        Object value = row.getObject(position);
        if (value == null) {
            return null;
        } else if (isNumber(field)) {
            return NumberConversions.as(field, value);
        } else if (field == Boolean.class) {
            return value instanceof Number number ? number.doubleValue() != 0 : row.getBoolean(position);
        } else if (field == OffsetDateTime.class && value instanceof String text) {
            return OffsetDateTime.parse(text);
        }
        return field == Instant.class
                ? row.getObject(position, LocalDateTime.class).toInstant(ZoneOffset.UTC)
                : row.getObject(position, field);
    }

    /** For a string, UUID or enum. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    static Object parse(String text, Class<?> field) {
        if (field == String.class) {
            return text;
        }
        return field == UUID.class
                ? UUID.fromString(text.stripTrailing())
                : Enum.valueOf((Class) field, text.stripTrailing());
    }
}
