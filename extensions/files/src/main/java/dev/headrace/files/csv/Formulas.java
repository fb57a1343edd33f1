package dev.headrace.files.csv;

import java.nio.CharBuffer;

/**
 * Keeps a spreadsheet from running text as a formula, by an apostrophe in front. Text that already looks guarded gets
 * one more, so that taking one away always gives the original.
 */
final class Formulas {
    private static final String STARTS = "=+-@\t\r\n\uFF1D\uFF0B\uFF0D\uFF20";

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
        return index < text.length() && STARTS.indexOf(text.charAt(index)) >= 0;
    }
}
