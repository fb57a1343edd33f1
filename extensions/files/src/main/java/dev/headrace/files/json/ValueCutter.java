package dev.headrace.files.json;

import static dev.headrace.files.text.TextWindow.MORE;

import dev.headrace.files.text.Finder;
import dev.headrace.files.text.TextWindow;
import java.io.IOException;

/**
 * Finds the objects of a JSON file, whether they stand one to a line, follow each other or fill an array. What is not
 * an object with balanced brackets is cut off before the next line that starts an object and is indented no deeper.
 */
final class ValueCutter {
    static final int DEEPEST = 500;
    private static final int BROKEN = -2;

    /** What the window took last. */
    enum Cut {
        OBJECT,
        BROKEN,
        MISSING_END_OF_ARRAY
    }

    private final TextWindow text;
    private final Finder quotes;
    private final Finder commentEnds;
    private boolean inArray;
    private Cut last = Cut.OBJECT;
    private boolean spansLines;
    // The value's column, or -1 where it shares its line with the value before.
    private int indent;

    ValueCutter(TextWindow text) {
        this.text = text;
        quotes = text.finder("\"");
        commentEnds = text.finder("*/");
    }

    boolean isInArray() {
        return inArray;
    }

    void resumeInArray() {
        inArray = true;
    }

    Cut last() {
        return last;
    }

    boolean cutNext() throws IOException {
        indent = -1;
        if (!skipToValue()) {
            if (!inArray || !text.reachesEndOfFile()) {
                return false;
            }
            inArray = false;
            last = Cut.MISSING_END_OF_ARRAY;
            text.take(text.next(), text.next(), 0);
            return true;
        }
        while (true) {
            int stop = text.chars()[text.next()] == '{' ? objectEnd(text.chars(), text.next(), text.end()) : BROKEN;
            last = stop == BROKEN ? Cut.BROKEN : Cut.OBJECT;
            stop = stop == BROKEN ? brokenEnd(text.chars(), text.next(), text.end()) : stop;
            if (stop != MORE) {
                text.take(stop, stop, spansLines || last == Cut.BROKEN ? text.countLineEnds(text.next(), stop) : 0);
                return true;
            }
            text.fill();
        }
    }

    /** Passes blanks, commas, comments and the brackets of the outer array. */
    private boolean skipToValue() throws IOException {
        while (text.next() < text.end() || !text.isExhausted()) {
            int start = text.next();
            int after = start < text.end() ? afterFiller(text.chars(), start, text.end()) : MORE;
            if (after == start) {
                return true;
            }
            if (after == MORE) {
                text.fill();
            } else {
                text.skip(after, text.countLineEnds(start, after));
            }
        }
        return false;
    }

    private int afterFiller(char[] chars, int index, int end) {
        char c = chars[index];
        if (c == '\n' || c == '\r') {
            indent = 0;
            return text.afterLineEnd(index);
        }
        if (c == ' ' || c == '\t') {
            indent += indent < 0 ? 0 : 1;
            return index + 1;
        }
        // A byte-order mark in the middle comes of joining files.
        if (c == ',' || c == '\uFEFF' || c == (inArray ? ']' : '[')) {
            inArray ^= c == '[' || c == ']';
            indent = c == '[' || indent >= 0 ? Math.max(0, indent) + 1 : -1;
            return index + 1;
        }
        int after = c == '/' ? afterComment(chars, index, end) : BROKEN;
        return after == BROKEN ? index : after;
    }

    private int objectEnd(char[] chars, int start, int end) {
        spansLines = false;
        int depth = 1;
        char previous = '{';
        for (int index = start + 1; index < end; ) {
            char c = chars[index++];
            if (c == '"') {
                index = afterString(chars, index, end);
            } else if (c <= ' ') {
                spansLines |= c != ' ';
                continue;
            } else if (c == '/') {
                spansLines = true;
                index = afterComment(chars, index - 1, end);
                c = previous;
            } else if (c == '{' || c == '[') {
                // Without this, an object that is not closed would swallow all that follow it.
                index = previous == ':' || previous == ',' || previous == '[' ? index : BROKEN;
                // Lines that are all cut short would each be scanned to the end of the file.
                index = ++depth > DEEPEST ? BROKEN : index;
            } else if ((c == '}' || c == ']') && --depth == 0) {
                return index;
            }
            if (index < 0) {
                return index;
            }
            previous = c;
        }
        return cutShort();
    }

    private int afterString(char[] chars, int from, int end) {
        int lineEnd = text.lineEnd(from);
        for (int quote = quotes.from(from); quote < lineEnd; quote = quotes.from(quote + 1)) {
            int backslashes = 0;
            while (chars[quote - 1 - backslashes] == '\\') {
                backslashes++;
            }
            if (backslashes % 2 == 0) {
                return quote + 1;
            }
        }
        return lineEnd < end ? BROKEN : cutShort();
    }

    private int afterComment(char[] chars, int slash, int end) {
        if (slash + 1 == end) {
            return cutShort();
        }
        if (chars[slash + 1] == '/') {
            int stop = text.lineEnd(slash);
            return stop < end || text.isExhausted() ? stop : MORE;
        }
        if (chars[slash + 1] != '*') {
            return BROKEN;
        }
        int stop = commentEnds.from(slash + 2);
        return stop < end ? stop + 2 : cutShort();
    }

    private int cutShort() {
        return text.isExhausted() ? BROKEN : MORE;
    }

    private int brokenEnd(char[] chars, int start, int end) {
        int literalEnd = inArray ? literalEnd(chars, start, end) : start;
        if (literalEnd > start) {
            return literalEnd;
        }
        int stop = text.lineEnd(start);
        int lineStart = stop;
        for (int index = stop; index < end; index++) {
            char c = chars[index];
            if (c == '\n' || c == '\r') {
                lineStart = index + 1;
            } else if (c != ' ' && c != '\t') {
                boolean resumes = c == '{' || (c == ']' && inArray && index - lineStart < Math.max(1, indent));
                if (resumes && index - lineStart <= Math.max(0, indent)) {
                    return stop;
                }
                stop = text.lineEnd(index);
                index = stop - 1;
            }
        }
        return text.isExhausted() ? stop : MORE;
    }

    /** The end of an element such as {@code null}, or {@code start} if that is not one. */
    private static int literalEnd(char[] chars, int start, int end) {
        int index = start;
        while (index < end && (Character.isLetterOrDigit(chars[index]) || "+-. ".indexOf(chars[index]) >= 0)) {
            index++;
        }
        return index < end && (chars[index] == ',' || chars[index] == ']') ? index : start;
    }
}
