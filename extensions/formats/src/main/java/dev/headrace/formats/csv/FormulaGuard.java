package dev.headrace.formats.csv;

import java.nio.CharBuffer;
import java.util.regex.Pattern;

/**
 * Which text gets an apostrophe in front, to keep a spreadsheet from taking it for something else. Text that already
 * looks guarded gets one more, so that taking one away always gives the original.
 */
public enum FormulaGuard {
    NONE,
    /** What a spreadsheet would run. */
    FORMULAS,
    /** Also what it would compute, or take for a number, a date or a boolean. */
    ALL;

    private static final String EQUALS = "=\uFF1D";
    private static final String SIGNS = "+-@\uFF0B\uFF0D\uFF20";
    private static final String BLANKS = "\t\r\n";

    String guarded(String text) {
        return needsGuard(text) ? "'" + text : text;
    }

    boolean isGuarded(char[] chars, int from, int to) {
        return to - from > 1 && chars[from] == '\'' && needsGuard(CharBuffer.wrap(chars, from + 1, to - from - 1));
    }

    private boolean needsGuard(CharSequence text) {
        int index = 0;
        while (index < text.length() && isSkipped(text.charAt(index))) {
            index++;
        }
        if (this == NONE || index == text.length()) {
            return false;
        }
        char first = text.charAt(index);
        if (EQUALS.indexOf(first) >= 0) {
            return true;
        }
        if (this == FORMULAS) {
            return SIGNS.indexOf(first) >= 0
                    && Patterns.CALL_OR_LINK.matcher(text).find(index);
        }
        return SIGNS.indexOf(first) >= 0 || BLANKS.indexOf(first) >= 0 || isValue(text, index);
    }

    private boolean isSkipped(char c) {
        return c == '\'' || c == ' ' || (this == FORMULAS && c < ' ');
    }

    /** Most text is told by its first and last character, which spares it the pattern. */
    private static boolean isValue(CharSequence text, int from) {
        char first = Character.toLowerCase(text.charAt(from));
        char last = Character.toLowerCase(text.charAt(text.length() - 1));
        boolean word = Character.isLetter(first) && Character.isLetter(last) && last != 'e' && last != 'm';
        return !word && Patterns.VALUE.matcher(text).region(from, text.length()).matches();
    }

    private static final class Patterns {
        private static final String NAME = "\\p{L}[\\p{L}\\d_.]*+";
        // A name and a parenthesis, with spaces between them only after an operator; a program's link, or a sheet's.
        static final Pattern CALL_OR_LINK = Pattern.compile("(?<![\\p{L}\\d_.])[\\d_.]*+" + NAME + "[(\uFF08]"
                + "|[-+@*/&^=<>(,;\uFF0B\uFF0D\uFF20]\\s*+" + NAME + "\\s++[(\uFF08]"
                + "|\\|[^|!]*+!|![\\p{L}\\d$']|'#\\$");

        private static final String MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
                + "|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
        // A boolean, or digits among nothing but what numbers, dates and times are made of.
        static final Pattern VALUE = Pattern.compile(
                "(?:true|false) *|(?=\\D*+\\d)(?:[-+\\d .,:/%()\\p{Sc}]|(?<=\\d)[et](?=[-+\\d])|[ap]m$|" + MONTH
                        + ")++",
                Pattern.CASE_INSENSITIVE);
    }
}
