package dev.headrace.formats.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.headrace.formats.values.BadValue;
import dev.headrace.formats.values.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Calendar;
import java.util.Date;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.ser.std.StdScalarSerializer;

/** The forms of times in JSON, where they are not the strings of Jackson 3. */
@SuppressWarnings("JavaUtilDate") // The user's fields have these types.
final class JsonTimes {
    private static final int NANO_DIGITS = 9;
    // As seconds, these are the years 1973 to 5138. As days or milliseconds they are no likely time.
    private static final double FEWEST_SECONDS = 1e8;
    private static final double MOST_SECONDS = 1e11;

    private JsonTimes() {}

    /** The time for which Jackson 2 writes the current number, or null if it writes none such. */
    static @Nullable Object ofNumber(JsonParser parser, Kind kind) {
        boolean whole = parser.hasToken(JsonToken.VALUE_NUMBER_INT);
        if (parser.isNaN() || Math.abs(parser.getDoubleValue()) >= Long.MAX_VALUE) {
            return null;
        }
        return switch (kind) {
            case DATE -> whole ? new Date(parser.getLongValue()) : null;
            case SQL_TIMESTAMP -> whole ? new Timestamp(parser.getLongValue()) : null;
            // 20260304 is a day, and as milliseconds no midnight in any zone.
            case SQL_DATE ->
                whole && !isCompactDate(parser.getLongValue()) ? new java.sql.Date(parser.getLongValue()) : null;
            case DURATION -> duration(parser.getDecimalValue());
            case INSTANT -> instant(parser.getDecimalValue());
            case OFFSET_DATE_TIME, ZONED_DATE_TIME -> {
                Instant instant = instant(parser.getDecimalValue());
                ZonedDateTime time = instant == null ? null : instant.atZone(ZoneOffset.UTC);
                yield time == null || kind == Kind.ZONED_DATE_TIME ? time : time.toOffsetDateTime();
            }
            default -> null;
        };
    }

    private static boolean isCompactDate(long number) {
        return number > 1000_00_00 && number < 3000_00_00 && number % 100 != 0;
    }

    private static Duration duration(BigDecimal seconds) {
        if (seconds.scale() > 2 * NANO_DIGITS) {
            throw new BadValue("is finer than a nanosecond");
        }
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return Duration.ofSeconds(
                whole.longValue(),
                seconds.subtract(whole).movePointRight(NANO_DIGITS).longValue());
    }

    /** Jackson writes seconds with nine decimals. Other numbers count as seconds only where no other unit is likely. */
    private static @Nullable Instant instant(BigDecimal seconds) {
        double size = Math.abs(seconds.doubleValue());
        boolean jacksons = size == 0 || (seconds.scale() == NANO_DIGITS && size < Instant.MAX.getEpochSecond());
        return jacksons || (size >= FEWEST_SECONDS && size < MOST_SECONDS)
                ? Instant.EPOCH.plus(duration(seconds))
                : null;
    }

    /** Files have text that people can read, and messages what Flink's schema writes. Neither loses a time's region. */
    static ValueSerializer<?> serializer(ValueSerializer<?> standard, Class<?> type, boolean messages) {
        Kind kind = Kind.of(type);
        if (type == Month.class || type == Year.class || type == Locale.class) {
            return new Form(standard, type, (out, value) -> out.writeString(value.toString()));
        }
        if (!messages) {
            return kind != null && kind.isTemporal()
                    ? new Form(standard, type, (out, value) -> out.writeString(kind.format(value)))
                    : standard;
        }
        if (kind == Kind.DATE || kind == Kind.SQL_DATE || kind == Kind.SQL_TIMESTAMP) {
            return new Form(standard, type, (out, value) -> out.writeNumber(((Date) value).getTime()));
        }
        if (Calendar.class.isAssignableFrom(type)) {
            return new Form(standard, type, (out, value) -> out.writeNumber(((Calendar) value).getTimeInMillis()));
        }
        return kind == Kind.ZONED_DATE_TIME
                ? new Form(
                        standard,
                        type,
                        (out, value) ->
                                out.writeString(DateTimeFormatter.ISO_ZONED_DATE_TIME.format((ZonedDateTime) value)))
                : standard;
    }

    /** As a key, Jackson drops a region, and makes an instant of a day or a time of day. Only a message keeps its instants. */
    static ValueSerializer<?> keySerializer(ValueSerializer<?> standard, Class<?> type, boolean messages) {
        Kind kind = Kind.of(type);
        return kind == null || !kind.isTemporal() || (messages && (kind == Kind.DATE || kind == Kind.SQL_TIMESTAMP))
                ? standard
                : new Form(standard, type, (out, value) -> out.writeName(kind.format(value)));
    }

    /** Gives way to {@code @JsonFormat}. */
    private static final class Form extends StdScalarSerializer<Object> {
        private final ValueSerializer<?> standard;
        private final BiConsumer<JsonGenerator, Object> writer;

        Form(ValueSerializer<?> standard, Class<?> type, BiConsumer<JsonGenerator, Object> writer) {
            super(type, false);
            this.standard = standard;
            this.writer = writer;
        }

        @Override
        public ValueSerializer<?> createContextual(SerializationContext context, @Nullable BeanProperty property) {
            JsonFormat.Value format = findFormatOverrides(context, property, handledType());
            return TolerantValue.isFormatted(format)
                    ? context.handlePrimaryContextualization(standard, property)
                    : this;
        }

        @Override
        public void serialize(Object value, JsonGenerator out, SerializationContext context) {
            writer.accept(out, value);
        }
    }
}
