package dev.headrace.files.csv;

import java.nio.CharBuffer;
import java.util.regex.Pattern;

/**
 * Keeps a spreadsheet from running text as a formula or making a value of it, by an apostrophe in front. Text that
 * already looks guarded gets one more, so that taking one away always gives the original.
 */
final class Formulas {
    private static final String STARTS = "=+-@\t\r\n\uFF1D\uFF0B\uFF0D\uFF20";
    private static final String MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
            + "|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
    // A boolean, or digits among nothing but what numbers, dates and times are made of.
    private static final Pattern VALUE = Pattern.compile(
            "(?:true|false) *|(?=\\D*+\\d)(?:[-+\\d .,:/%()\\p{Sc}]|(?<=\\d)[et](?=[-+\\d])|[ap]m$|" + MONTH + ")++",
            Pattern.CASE_INSENSITIVE);

    private Formulas() {}

    static String guarded(String text) {
        return needsGuard(text) ? "'" + text : text;
    }

    static boolean isGuarded(char[] chars, int from, int to) {
        return to - from > 1 && chars[from] == '\'' && needsGuard(CharBuffer.wrap(chars, from + 1, to - from - 1));
    }

    private static boolean needsGuard(CharSequence text) {
        int index = 0;
        while (index < text.length() && (text.charAt(index) == '\'' || text.charAt(index) == ' ')) {
            index++;
        }
        return index < text.length() && (STARTS.indexOf(text.charAt(index)) >= 0 || isValue(text, index));
    }

    /** Most text is told by its first and last character, which spares it the pattern. */
    private static boolean isValue(CharSequence text, int from) {
        char first = Character.toLowerCase(text.charAt(from));
        char last = Character.toLowerCase(text.charAt(text.length() - 1));
        boolean word = Character.isLetter(first) && Character.isLetter(last) && last != 'e' && last != 'm';
        return !word && VALUE.matcher(text).region(from, text.length()).matches();
    }
}
