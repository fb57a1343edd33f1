package dev.headrace.formats.values;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** The commonest forms of ISO 8601, read many times faster than a formatter does. Null is for any other form. */
final class Iso {
    static final int DATE_LENGTH = "2026-03-04".length();
    private static final int SECONDS_LENGTH = "2026-03-04T05:06:07".length();
    private static final int FRACTION_DIGITS = 9;

    private Iso() {}

    static @Nullable LocalDate date(char[] chars, int from) {
        int year = digits(chars, from, 4);
        int month = digits(chars, from + 5, 2);
        int day = digits(chars, from + 8, 2);
        boolean fits = (year | month | day) >= 0 && chars[from + 4] == '-' && chars[from + 7] == '-';
        return fits ? LocalDate.of(year, month, day) : null;
    }

    static @Nullable LocalDateTime dateTime(char[] chars, int from, int to) {
        int fractionDigits = to - from - SECONDS_LENGTH - 1;
        if (fractionDigits < -1 || fractionDigits == 0 || fractionDigits > FRACTION_DIGITS) {
            return null;
        }
        int hour = digits(chars, from + 11, 2);
        int minute = digits(chars, from + 14, 2);
        int second = digits(chars, from + 17, 2);
        int nanos = digits(chars, from + SECONDS_LENGTH + 1, fractionDigits);
        if ((hour | minute | second | nanos) < 0
                || (chars[from + DATE_LENGTH] != 'T' && chars[from + DATE_LENGTH] != ' ')
                || chars[from + 13] != ':'
                || chars[from + 16] != ':'
                || (fractionDigits > 0 && chars[from + SECONDS_LENGTH] != '.')) {
            return null;
        }
        for (int i = fractionDigits; nanos > 0 && i < FRACTION_DIGITS; i++) {
            nanos *= 10;
        }
        LocalDate date = date(chars, from);
        return date == null ? null : date.atTime(LocalTime.of(hour, minute, second, nanos));
    }

    private static int digits(char[] chars, int from, int count) {
        return (int) Numbers.digitsOnly(chars, from, from + count);
    }
}
