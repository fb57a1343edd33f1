package dev.headrace.formats.values;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.binding.RecordBinding;
import java.sql.Time;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns characters into a value of one {@link Kind}. Any thread may use it. */
public final class ValueReader {
    private static final int UUID_LENGTH = 36;

    private final Class<?> type;
    private final Kind kind;
    private final Numbers numbers;
    private final Dates dates;
    private final Enum<?>[] constants;
    private final char[][] constantNames;

    public ValueReader(Class<?> type, Spelling spelling) {
        this.type = type;
        kind = requireNonNull(Kind.of(type));
        numbers = new Numbers(spelling, kind.isWhole());
        dates = new Dates(spelling);
        constants = type.isEnum() ? (Enum<?>[]) type.getEnumConstants() : new Enum<?>[0];
        constantNames = Arrays.stream(constants)
                .map(constant -> constant.name().toCharArray())
                .toArray(char[][]::new);
    }

    public @Nullable Object read(String text) {
        return read(text.toCharArray(), 0, text.length());
    }

    /** Null for nothing but spaces, unless the type is text or bytes. Throws {@link BadValue}. */
    public @Nullable Object read(char[] chars, int start, int end) {
        if (kind == Kind.STRING) {
            return new String(chars, start, end - start);
        }
        // Small enough to be inlined, for the values that cost least to convert.
        if (start < end && isDigit(chars[start]) && isDigit(chars[end - 1])) {
            if (kind == Kind.INT) {
                return (int) numbers.whole(chars, start, end, Integer.MIN_VALUE, Integer.MAX_VALUE);
            }
            if (kind == Kind.LONG) {
                return numbers.whole(chars, start, end, Long.MIN_VALUE, Long.MAX_VALUE);
            }
        }
        return readTrimmed(chars, start, end);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private @Nullable Object readTrimmed(char[] chars, int start, int end) {
        if (kind == Kind.CHARACTER && end - start == 1) {
            return chars[start];
        }
        int from = start;
        int to = end;
        while (from < to && Typed.isSpace(chars[from])) {
            from++;
        }
        while (from < to && Typed.isSpace(chars[to - 1])) {
            to--;
        }
        try {
            return from == to && kind != Kind.BYTES ? null : common(chars, from, to);
        } catch (DateTimeException | IllegalArgumentException | ArithmeticException e) {
            throw new BadValue("is not a valid " + type.getSimpleName());
        }
    }

    private Object common(char[] chars, int from, int to) {
        return switch (kind) {
            case INT -> Integer.valueOf((int) numbers.whole(chars, from, to, Integer.MIN_VALUE, Integer.MAX_VALUE));
            case LONG -> Long.valueOf(numbers.whole(chars, from, to, Long.MIN_VALUE, Long.MAX_VALUE));
            case DOUBLE -> Double.valueOf(numbers.floating(chars, from, to, false));
            case BIG_DECIMAL -> numbers.decimal(chars, from, to);
            case BOOLEAN -> Boolean.valueOf(truth(chars, from, to));
            case LOCAL_DATE -> dates.date(chars, from, to);
            case INSTANT -> dates.instant(chars, from, to);
            case ENUM -> constant(chars, from, to);
            default -> other(chars, from, to);
        };
    }

    @SuppressWarnings("JavaUtilDate") // The user's field has that type.
    private Object other(char[] chars, int from, int to) {
        return switch (kind) {
            case BYTE -> Byte.valueOf((byte) numbers.whole(chars, from, to, Byte.MIN_VALUE, Byte.MAX_VALUE));
            case SHORT -> Short.valueOf((short) numbers.whole(chars, from, to, Short.MIN_VALUE, Short.MAX_VALUE));
            case BIG_INTEGER ->
                Numbers.integral(numbers.decimal(chars, from, to)).toBigInteger();
            case FLOAT -> Float.valueOf((float) numbers.floating(chars, from, to, true));
            case LOCAL_TIME -> Dates.time(chars, from, to);
            case LOCAL_DATE_TIME -> dates.dateTime(chars, from, to);
            case OFFSET_DATE_TIME -> dates.zoned(chars, from, to).toOffsetDateTime();
            case ZONED_DATE_TIME -> dates.zoned(chars, from, to);
            case YEAR_MONTH -> YearMonth.parse(Typed.plain(chars, from, to));
            case DURATION -> Duration.parse(Typed.plain(chars, from, to));
            case PERIOD -> Period.parse(Typed.plain(chars, from, to));
            case SQL_DATE -> java.sql.Date.valueOf(dates.date(chars, from, to));
            case SQL_TIME -> Time.valueOf(Dates.time(chars, from, to));
            case SQL_TIMESTAMP -> dates.timestamp(chars, from, to);
            case DATE -> Date.from(dates.instant(chars, from, to));
            case BYTES -> Base64.getDecoder().decode(new String(chars, from, to - from));
            // The JDK would take a shorter text too, and pad it.
            case UUID -> UUID.fromString(to - from == UUID_LENGTH ? new String(chars, from, UUID_LENGTH) : "");
            default -> {
                if (to - from > 1) {
                    throw new BadValue("is not a single character");
                }
                yield Character.valueOf(chars[from]);
            }
        };
    }

    private static boolean truth(char[] chars, int from, int to) {
        String word = chars[from] < 0x80 && to - from <= "false".length()
                ? new String(chars, from, to - from)
                : Typed.plain(chars, from, to);
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default -> throw new BadValue("is none of true, false, yes, no, on, off, 1 and 0");
        };
    }

    private Enum<?> constant(char[] chars, int from, int to) {
        for (int i = 0; i < constants.length; i++) {
            if (Arrays.equals(constantNames[i], 0, constantNames[i].length, chars, from, to)) {
                return constants[i];
            }
        }
        String wanted = RecordBinding.loose(Typed.plain(chars, from, to));
        List<Enum<?>> alike = Arrays.stream(constants)
                .filter(constant -> RecordBinding.loose(constant.name()).equals(wanted))
                .toList();
        if (alike.size() != 1) {
            throw new BadValue(
                    "is none of " + Arrays.stream(constants).map(Enum::name).toList());
        }
        return alike.get(0);
    }
}
