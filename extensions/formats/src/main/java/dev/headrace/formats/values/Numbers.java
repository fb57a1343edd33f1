package dev.headrace.formats.values;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as people and spreadsheets write them. */
final class Numbers {
    // Beyond this, a short text would make every sum that it enters slow.
    private static final int LARGEST_SCALE = 1000;

    private static final int MOST_PLAIN_DIGITS = 18;
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };
    private static final Pattern NUMBER = Pattern.compile("(?<before>[-+( \\p{Sc}]{0,5})"
            + "(?<digits>[.,]?\\d(?:[\\d.,' ]*\\d)?[.,]?)(?<exponent>[eE][-+]?\\d{1,9})?(?<after>[-) \\p{Sc}]{0,5})");
    // In threes, or in the Indian way: twos before the last three.
    private static final Pattern GROUPED =
            Pattern.compile("\\d*|[1-9]\\d{0,2}([.,' ])\\d{3}(?:\\1\\d{3})*+|[1-9]\\d?(?:,\\d{2})+,\\d{3}");
    private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

    private final char decimalMark;
    // The mark that is decimal even before three digits.
    private final char certainMark;

    /** For a whole number, {@code 1.000} is more likely a thousand than one, so no point is usual. */
    Numbers(Spelling spelling, boolean whole) {
        decimalMark = spelling.decimalMark();
        certainMark = decimalMark == Spelling.UNSAID && spelling.pointIsUsual() && !whole ? '.' : decimalMark;
    }

    long whole(char[] chars, int from, int to, long least, long most) {
        int start = chars[from] == '-' ? from + 1 : from;
        long value = to > start && to - start <= MOST_PLAIN_DIGITS ? digitsOnly(chars, start, to) : -1;
        return value >= 0
                ? inRange(start > from ? -value : value, least, most)
                : spelledWhole(chars, from, to, least, most);
    }

    /** Negative unless all are digits, of which there must be too few to overflow. */
    static long digitsOnly(char[] chars, int from, int to) {
        long value = 0;
        for (int i = from; i < to; i++) {
            int digit = chars[i] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    private long spelledWhole(char[] chars, int from, int to, long least, long most) {
        try {
            return inRange(integral(decimal(chars, from, to)).longValueExact(), least, most);
        } catch (ArithmeticException e) {
            throw outOfRange(least, most);
        }
    }

    static BigDecimal integral(BigDecimal number) {
        if (number.stripTrailingZeros().scale() > 0) {
            throw new BadValue("is not a whole number");
        }
        return number;
    }

    private static long inRange(long value, long least, long most) {
        if (value < least || value > most) {
            throw outOfRange(least, most);
        }
        return value;
    }

    private static BadValue outOfRange(long least, long most) {
        return new BadValue("is outside the field's range, " + least + " to " + most);
    }

    BigDecimal decimal(char[] chars, int from, int to) {
        Plain plain = scanPlain(chars, from, to);
        if (plain.isShort()) {
            return BigDecimal.valueOf(chars[from] == '-' ? -plain.digits : plain.digits, plain.scale);
        }
        BigDecimal number = new BigDecimal(standard(chars, from, to));
        if (Math.abs(number.scale()) > LARGEST_SCALE) {
            throw new BadValue("has an exponent beyond " + LARGEST_SCALE);
        }
        return number;
    }

    double floating(char[] chars, int from, int to, boolean single) {
        Plain plain = scanPlain(chars, from, to);
        // Both are exact, so the quotient is rounded once.
        if (!single && plain.isShort() && plain.digits < 1L << 53) {
            double magnitude = plain.digits / POWERS_OF_TEN[plain.scale];
            return chars[from] == '-' ? -magnitude : magnitude;
        }
        if (chars[to - 1] > '9') {
            switch (Typed.plain(chars, from, to).toLowerCase(Locale.ROOT)) {
                case "nan" -> {
                    return Double.NaN;
                }
                case "inf", "+inf", "infinity", "+infinity" -> {
                    return Double.POSITIVE_INFINITY;
                }
                case "-inf", "-infinity" -> {
                    return Double.NEGATIVE_INFINITY;
                }
                default -> {}
            }
        }
        String text = standard(chars, from, to);
        double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
        if (Double.isInfinite(value)) {
            throw new BadValue("is too large for a " + (single ? "float" : "double"));
        }
        return value;
    }

    /** {@code count} is that of the digits, or zero if the number is not plain. */
    private record Plain(long digits, int count, int scale) {
        boolean isShort() {
            return count > 0 && count <= MOST_PLAIN_DIGITS;
        }
    }

    /** Takes digits with at most a minus and one mark that must be decimal, which is nearly every number. */
    private Plain scanPlain(char[] chars, int from, int to) {
        int start = chars[from] == '-' ? from + 1 : from;
        int mark = -1;
        long value = 0;
        int index = start;
        for (; index < to; index++) {
            int digit = chars[index] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (mark < 0 && (chars[index] == '.' || chars[index] == ',')) {
                mark = index;
            } else {
                break;
            }
        }
        int scale = mark < 0 ? 0 : to - mark - 1;
        boolean certain = mark < 0 || chars[mark] == certainMark || (decimalMark == Spelling.UNSAID && scale != 3);
        return new Plain(value, index == to && certain ? to - start - (mark < 0 ? 0 : 1) : 0, scale);
    }

    /** The number as Java writes it. */
    private String standard(char[] chars, int from, int to) {
        if (to - from <= Typed.MOST_CHARACTERS && scanPlain(chars, from, to).count > 0) {
            return new String(chars, from, to - from).replace(',', '.');
        }
        Matcher parts = NUMBER.matcher(Typed.plain(chars, from, to));
        if (!parts.matches()) {
            throw notANumber();
        }
        String exponent = parts.group("exponent") == null ? "" : parts.group("exponent");
        String around = parts.group("before") + "#" + parts.group("after");
        // Money was formatted for people, whose point may part thousands in any file.
        boolean money = around.chars().anyMatch(c -> Character.getType(c) == Character.CURRENCY_SYMBOL);
        return sign(around) + ungrouped(parts.group("digits"), !exponent.isEmpty(), money) + exponent;
    }

    private static String sign(String around) {
        return switch (around.replaceFirst("\\p{Sc}", "").replace(" ", "")) {
            case "#", "+#" -> "";
            case "-#", "#-", "(#)" -> "-";
            default -> throw notANumber();
        };
    }

    private String ungrouped(String text, boolean hasExponent, boolean money) {
        int mark = decimalMark == Spelling.UNSAID ? findMark(text, hasExponent, money) : text.indexOf(decimalMark);
        String whole = mark < 0 ? text : text.substring(0, mark);
        String fraction = mark < 0 ? "" : text.substring(mark + 1);
        if (!GROUPED.matcher(whole).matches() || !fraction.chars().allMatch(Character::isDigit)) {
            throw decimalMark == Spelling.UNSAID
                    ? notANumber()
                    : new BadValue("is not a number whose decimal separator is '" + decimalMark + "'");
        }
        return whole.replaceAll("\\D", "") + "." + fraction;
    }

    /** The last mark is decimal, unless it comes several times, or could as well part the thousands. */
    private int findMark(String text, boolean hasExponent, boolean money) {
        int last = Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
        if (last < 0 || text.indexOf(text.charAt(last)) < last) {
            return -1;
        }
        char mark = text.charAt(last);
        if ((money || mark != certainMark)
                && !hasExponent
                && AMBIGUOUS.matcher(text).matches()) {
            throw new BadValue(
                    "is ambiguous: say withDecimalSeparator('%s') if it means %s, or withDecimalSeparator('%s') if it has three decimals"
                            .formatted(mark == ',' ? '.' : ',', text.replaceAll("\\D", ""), mark));
        }
        return last;
    }

    private static BadValue notANumber() {
        return new BadValue("is not a number");
    }
}
