package dev.headrace.formats.values;

import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about how values are written. What is not said is never guessed.
 *
 * @param decimalMark a point, a comma, or {@link #UNSAID}
 * @param pointIsUsual whether, with no mark said, {@code 1.234} is a fraction, as it is in a file that commas separate
 */
public record Spelling(
        char decimalMark,
        boolean pointIsUsual,
        @Nullable Boolean dayFirst,
        @Nullable String datePattern,
        @Nullable ZoneId zone)
        implements Serializable {
    public static final char UNSAID = 0;
    public static final Spelling DEFAULT = new Spelling(UNSAID, true, null, null, null);

    public Spelling withDecimalMark(char mark) {
        return new Spelling(mark, pointIsUsual, dayFirst, datePattern, zone);
    }

    public Spelling withPointUsual(boolean usual) {
        return new Spelling(decimalMark, usual, dayFirst, datePattern, zone);
    }

    public Spelling withDayFirst(boolean first) {
        return new Spelling(decimalMark, pointIsUsual, first, datePattern, zone);
    }

    public Spelling withDatePattern(String pattern) {
        Dates.formatter(pattern);
        return new Spelling(decimalMark, pointIsUsual, dayFirst, pattern, zone);
    }

    public Spelling withZone(ZoneId id) {
        return new Spelling(decimalMark, pointIsUsual, dayFirst, datePattern, id);
    }
}
