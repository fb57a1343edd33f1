package dev.headrace.formats.values;

import static java.lang.Integer.parseInt;

import java.sql.Timestamp;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people and spreadsheets write them. */
final class Dates {
    private static final String TIME = "(?<hour>\\d{1,2}):(?<minute>\\d{2})"
            + "(?::(?<second>\\d{2})(?:[.,](?<fraction>\\d{1,9}))?)?(?: ?(?<half>[AaPp])\\.?[Mm]\\.?)?";
    private static final Pattern TIME_ALONE = Pattern.compile(TIME);
    private static final Pattern TIME_AT_END = Pattern.compile(
            "(?:T|,? )" + TIME + "(?: ?(?<zone>Z|UTC|GMT|[-+]\\d{2}(?::?\\d{2}){0,2})(?:\\[(?<region>[^\\]]+)])?)?$");
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4}|[-+]\\d{4,9})[-/.](\\d{1,2})[-/.](\\d{1,2})");
    private static final Pattern COMPACT = Pattern.compile("([12]\\d{3})(\\d{2})(\\d{2})");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})([-/.]) ?(\\d{1,2})\\2 ?(\\d{4})");
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?";
    private static final String MONTH = "(?<month>[A-Za-z]{3,9})\\.?";
    private static final List<Pattern> NAMED_MONTHS = List.of(
            Pattern.compile(DAY + "[- /]?" + MONTH + ",?[- /]?(?<year>\\d{4})"),
            Pattern.compile(MONTH + "[- /]" + DAY + ",?[- /](?<year>\\d{4})"));

    private final Spelling spelling;
    private final @Nullable DateTimeFormatter pattern;

    /** A date, and what else the text gave. */
    private record Moment(
            LocalDate date,
            LocalTime time,
            @Nullable ZoneId zone,
            @Nullable ZoneId region) {}

    Dates(Spelling spelling) {
        this.spelling = spelling;
        String given = spelling.datePattern();
        pattern = given == null ? null : formatter(given);
    }

    /** Strict, so that 31 April is an error and not the 30th. */
    static DateTimeFormatter formatter(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    LocalDate date(char[] chars, int from, int to) {
        LocalDate iso = pattern == null && to - from == Iso.DATE_LENGTH ? Iso.date(chars, from) : null;
        if (iso != null) {
            return iso;
        }
        Moment moment = moment(chars, from, to);
        if (!moment.time.equals(LocalTime.MIDNIGHT)) {
            throw new BadValue("has a time of day, which the field cannot hold");
        }
        return moment.date;
    }

    LocalDateTime dateTime(char[] chars, int from, int to) {
        LocalDateTime iso = pattern == null ? Iso.dateTime(chars, from, to) : null;
        if (iso != null) {
            return iso;
        }
        Moment moment = moment(chars, from, to);
        if (moment.zone != null) {
            throw new BadValue("has a zone, which the field cannot hold; make it an Instant or an OffsetDateTime");
        }
        return moment.date.atTime(moment.time);
    }

    /** With no zone, it is a time of this JVM's zone, as {@link Timestamp#toString} writes it. */
    Timestamp timestamp(char[] chars, int from, int to) {
        LocalDateTime local = pattern == null ? Iso.dateTime(chars, from, to) : null;
        if (local != null) {
            return Timestamp.valueOf(local);
        }
        Moment moment = moment(chars, from, to);
        return moment.zone == null
                ? Timestamp.valueOf(moment.date.atTime(moment.time))
                : Timestamp.from(instant(chars, from, to));
    }

    Instant instant(char[] chars, int from, int to) {
        LocalDateTime iso = pattern == null && chars[to - 1] == 'Z' ? Iso.dateTime(chars, from, to - 1) : null;
        return iso != null
                ? iso.toInstant(ZoneOffset.UTC)
                : zoned(chars, from, to).toInstant();
    }

    ZonedDateTime zoned(char[] chars, int from, int to) {
        Moment moment = moment(chars, from, to);
        ZoneId zone = moment.zone != null ? moment.zone : spelling.zone();
        if (zone == null) {
            throw new BadValue("has no zone or offset; say which it is in with withZone");
        }
        LocalDateTime local = moment.date.atTime(moment.time);
        if (zone.getRules().getValidOffsets(local).size() != 1) {
            throw new BadValue("occurs twice or never in " + zone + ", where the clocks change then; add its offset");
        }
        return local.atZone(zone).withZoneSameInstant(moment.region != null ? moment.region : zone);
    }

    static LocalTime time(char[] chars, int from, int to) {
        Matcher time = TIME_ALONE.matcher(Typed.plain(chars, from, to));
        if (!time.matches()) {
            throw new BadValue("is not a time of day");
        }
        return timeOf(time);
    }

    private Moment moment(char[] chars, int from, int to) {
        String text = Typed.plain(chars, from, to);
        try {
            if (pattern != null && pattern.toFormat().parseObject(text, new ParsePosition(0)) != null) {
                return byPattern(pattern.parse(text));
            }
            Matcher time = TIME_AT_END.matcher(text);
            if (!time.find()) {
                return new Moment(dateOf(text), LocalTime.MIDNIGHT, null, null);
            }
            return new Moment(
                    dateOf(text.substring(0, time.start())),
                    timeOf(time),
                    zoneOf(time.group("zone")),
                    zoneOf(time.group("region")));
        } catch (DateTimeException e) {
            throw new BadValue("is not a valid date: " + BadValue.printable(String.valueOf(e.getMessage())));
        }
    }

    private static @Nullable ZoneId zoneOf(@Nullable String id) {
        return id == null ? null : ZoneId.of(id);
    }

    private static Moment byPattern(TemporalAccessor parsed) {
        boolean timed = parsed.isSupported(ChronoField.HOUR_OF_AMPM) || parsed.isSupported(ChronoField.MINUTE_OF_HOUR);
        return new Moment(
                LocalDate.from(parsed),
                timed ? LocalTime.from(parsed) : LocalTime.MIDNIGHT,
                parsed.query(TemporalQueries.zone()),
                null);
    }

    private static LocalTime timeOf(Matcher time) {
        int hour = parseInt(time.group("hour"));
        String half = time.group("half");
        if (half != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String second = time.group("second");
        String fraction = time.group("fraction");
        return LocalTime.of(
                hour,
                parseInt(time.group("minute")),
                second == null ? 0 : parseInt(second),
                fraction == null ? 0 : parseInt((fraction + "00000000").substring(0, 9)));
    }

    private LocalDate dateOf(String text) {
        Matcher parts = YEAR_FIRST.matcher(text);
        // A pattern that the user gave outranks every other order of numbers but that of ISO 8601.
        if (parts.matches() || (pattern == null && parts.usePattern(COMPACT).matches())) {
            return LocalDate.of(parseInt(parts.group(1)), parseInt(parts.group(2)), parseInt(parts.group(3)));
        }
        if (pattern != null) {
            throw new BadValue("is not a date of the pattern " + spelling.datePattern());
        }
        if (parts.usePattern(YEAR_LAST).matches()) {
            int first = parseInt(parts.group(1));
            int second = parseInt(parts.group(3));
            int year = parseInt(parts.group(4));
            return isDayFirst(first, second, parts.group(2))
                    ? LocalDate.of(year, second, first)
                    : LocalDate.of(year, first, second);
        }
        for (Pattern named : NAMED_MONTHS) {
            if (parts.usePattern(named).matches()) {
                return LocalDate.of(
                        parseInt(parts.group("year")), monthOf(parts.group("month")), parseInt(parts.group("day")));
            }
        }
        throw text.matches("-?[\\d.]+") && text.indexOf('.') == text.lastIndexOf('.')
                ? new BadValue("is a number, which could count days, seconds or milliseconds; save it as a date")
                : notADate();
    }

    /** Dots mean that the day comes first, by the convention of the countries that use them. */
    private boolean isDayFirst(int first, int second, String separator) {
        Boolean said = spelling.dayFirst();
        if (said != null) {
            return said;
        }
        if (separator.equals(".") || first > 12 || first == second) {
            return true;
        }
        if (second > 12) {
            return false;
        }
        throw new BadValue("is ambiguous: say withDayFirst() or withMonthFirst()");
    }

    private static Month monthOf(String name) {
        for (Month month : Month.values()) {
            if (month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
                return month;
            }
        }
        throw notADate();
    }

    private static BadValue notADate() {
        return new BadValue(
                "is not a date in a known form with a year of four digits; give its form to withDatePattern");
    }
}
