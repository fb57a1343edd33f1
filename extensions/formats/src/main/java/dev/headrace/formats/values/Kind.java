package dev.headrace.formats.values;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** The types whose values are one cell of a table, or one token of JSON. */
public enum Kind {
    STRING(String.class),
    CHARACTER(Character.class),
    BOOLEAN(Boolean.class),
    BYTE(Byte.class),
    SHORT(Short.class),
    INT(Integer.class),
    LONG(Long.class),
    BIG_INTEGER(BigInteger.class),
    FLOAT(Float.class),
    DOUBLE(Double.class),
    BIG_DECIMAL(BigDecimal.class),
    LOCAL_DATE(LocalDate.class),
    LOCAL_TIME(LocalTime.class),
    LOCAL_DATE_TIME(LocalDateTime.class),
    INSTANT(Instant.class),
    OFFSET_DATE_TIME(OffsetDateTime.class),
    ZONED_DATE_TIME(ZonedDateTime.class),
    YEAR_MONTH(YearMonth.class),
    DURATION(Duration.class),
    PERIOD(Period.class),
    SQL_DATE(java.sql.Date.class),
    SQL_TIME(Time.class),
    SQL_TIMESTAMP(Timestamp.class),
    DATE(Date.class),
    UUID(java.util.UUID.class),
    BYTES(byte[].class),
    ENUM(Enum.class);

    private final Class<?> type;

    Kind(Class<?> type) {
        this.type = type;
    }

    public static @Nullable Kind of(Class<?> type) {
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        for (Kind kind : values()) {
            if (kind.type == boxed) {
                return kind;
            }
        }
        return type != Enum.class && Enum.class.isAssignableFrom(type) ? ENUM : null;
    }

    /** Whether the cell of such a value may hold any text, so that it may look like null, a number or a formula. */
    public static boolean isWrittenAsText(Class<?> type) {
        Kind kind = of(type);
        return kind == null
                ? !Number.class.isAssignableFrom(type) && !type.getName().startsWith("java.util.Optional")
                : kind == STRING || kind == CHARACTER || kind == BYTES;
    }

    public boolean isWhole() {
        return this == BYTE || this == SHORT || this == INT || this == LONG || this == BIG_INTEGER;
    }

    public boolean isNumber() {
        return isWhole() || this == FLOAT || this == DOUBLE || this == BIG_DECIMAL;
    }

    public boolean isTemporal() {
        return compareTo(LOCAL_DATE) >= 0 && compareTo(DATE) <= 0;
    }

    /** The form that {@link ValueReader} reads back with no setting. */
    @SuppressWarnings("JavaUtilDate") // The user's field has that type.
    public String format(Object value) {
        return switch (this) {
            case ENUM -> ((Enum<?>) value).name();
            case BYTES -> Base64.getEncoder().encodeToString((byte[]) value);
            case DATE -> Instant.ofEpochMilli(((Date) value).getTime()).toString();
            // Its parser asks for a sign that its toString leaves out.
            case YEAR_MONTH -> (((YearMonth) value).getYear() > 9999 ? "+" : "") + value;
            default -> value.toString();
        };
    }
}
