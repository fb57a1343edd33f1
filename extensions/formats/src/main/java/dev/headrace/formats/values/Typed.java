package dev.headrace.formats.values;

import java.text.Normalizer;

/** Evens out the ways in which keyboards and word processors write the same character. */
final class Typed {
    /** Of any value that is not text. */
    static final int MOST_CHARACTERS = 1000;

    private Typed() {}

    /** With full-width forms, no-break spaces, the minus sign and the curly apostrophe as ASCII. */
    static String plain(char[] chars, int from, int to) {
        if (to - from > MOST_CHARACTERS) {
            throw new BadValue("has more than the " + MOST_CHARACTERS + " characters that such a value may have");
        }
        String text = new String(chars, from, to - from);
        // Normalizing would make a raised digit or a fraction an ordinary digit, and so another number.
        if (text.codePoints().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)) {
            return text;
        }
        return Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace('\u2212', '-')
                .replace('\u2013', '-')
                .replace('\u2019', '\'');
    }

    static boolean isSpace(char c) {
        return c <= ' ' ? Character.isWhitespace(c) : c >= 0xA0 && Character.isSpaceChar(c);
    }
}
