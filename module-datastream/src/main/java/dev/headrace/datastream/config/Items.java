package dev.headrace.datastream.config;

import java.util.ArrayList;
import java.util.List;

/** The items of a list or map. One in quotes may hold separators, and holds its own quote by doubling it. */
final class Items {
    private static final String STRUCTURE = ",;:[]{}";

    private Items() {}

    /** The items that are not blank, still quoted. */
    static List<String> split(String text, char separator) {
        List<String> items = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = find(text, start, separator);
            String item = text.substring(start, end);
            if (!item.isBlank()) {
                items.add(item);
            }
            start = end + 1;
        }
        return items;
    }

    /** The position of the next separator outside quotes, or else the length. */
    static int find(String text, int from, char separator) {
        char quote = 0;
        // The apostrophe of O'Neil opens nothing.
        boolean mayOpen = true;
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == separator) {
                return i;
            } else if (mayOpen && isQuote(c)) {
                quote = c;
            } else if (!Character.isWhitespace(c)) {
                mayOpen = c == ':';
            }
        }
        if (quote != 0) {
            throw new IllegalArgumentException("A quote is not closed.");
        }
        return text.length();
    }

    static String unquote(String item) {
        String text = item.strip();
        if (text.length() < 2 || !isQuote(text.charAt(0)) || text.charAt(text.length() - 1) != text.charAt(0)) {
            return text;
        }
        String quote = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }

    static String quote(String text) {
        boolean plain = !text.isEmpty()
                && text.equals(text.strip())
                && text.chars().noneMatch(c -> isQuote(c) || STRUCTURE.indexOf(c) >= 0);
        return plain ? text : "'" + text.replace("'", "''") + "'";
    }

    private static boolean isQuote(int c) {
        return c == '\'' || c == '"';
    }
}
