package dev.headrace.formats.json;

import static dev.headrace.formats.text.TextWindow.MORE;

import dev.headrace.formats.text.TextWindow;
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
    private boolean inArray;
    private Cut last = Cut.OBJECT;
    private boolean spansLines;
    // The value's column, or -1 where it shares its line with the value before.
    private int indent;
    // No comment ends after this index, so none that is left open need be followed to the end again.
    private int unclosedFrom = Integer.MAX_VALUE;

    ValueCutter(TextWindow text) {
        this.text = text;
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
            if (!inArray || !text.reachesEndOfInput()) {
                return false;
            }
            inArray = false;
            last = Cut.MISSING_END_OF_ARRAY;
            text.take(text.next(), text.next(), 0);
            return true;
        }
        while (true) {
            int stop = text.bytes()[text.next()] == '{' ? objectEnd(text.bytes(), text.next(), text.end()) : BROKEN;
            last = stop == BROKEN ? Cut.BROKEN : Cut.OBJECT;
            stop = stop == BROKEN ? brokenEnd(text.bytes(), text.next(), text.end()) : stop;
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
            int after = start < text.end() ? afterFiller(text.bytes(), start, text.end()) : MORE;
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

    private int afterFiller(byte[] bytes, int index, int end) {
        byte c = bytes[index];
        if (c == '\n' || c == '\r') {
            indent = 0;
            return text.afterLineEnd(index);
        }
        if (c == ' ' || c == '\t') {
            indent += indent < 0 ? 0 : 1;
            return index + 1;
        }
        if (c < 0) {
            // A byte-order mark in the middle comes of joining files.
            return index + 3 > end && !text.isExhausted() ? MORE : text.afterByteOrderMark(index);
        }
        if (c == ',' || c == (inArray ? ']' : '[')) {
            inArray ^= c == '[' || c == ']';
            indent = c == '[' || indent >= 0 ? Math.max(0, indent) + 1 : -1;
            return index + 1;
        }
        int after = c == '/' ? afterComment(bytes, index, end) : BROKEN;
        return after == BROKEN ? index : after;
    }

    private int objectEnd(byte[] bytes, int start, int end) {
        spansLines = false;
        int depth = 1;
        byte previous = '{';
        for (int index = start + 1; index < end; ) {
            byte c = bytes[index++];
            if (c == '"') {
                index = afterString(bytes, index, end);
            } else if (c >= 0 && c <= ' ') {
                spansLines |= c != ' ';
                continue;
            } else if (c == '/') {
                spansLines = true;
                index = afterComment(bytes, index - 1, end);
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

    private int afterString(byte[] bytes, int from, int end) {
        int index = text.quoteOrLineEnd(from);
        for (; index < end && bytes[index] == '"'; index = text.quoteOrLineEnd(index + 1)) {
            int backslashes = 0;
            while (bytes[index - 1 - backslashes] == '\\') {
                backslashes++;
            }
            if (backslashes % 2 == 0) {
                return index + 1;
            }
        }
        return index < end ? BROKEN : cutShort();
    }

    private int afterComment(byte[] bytes, int slash, int end) {
        if (slash + 1 == end) {
            return cutShort();
        }
        if (bytes[slash + 1] == '/') {
            int stop = text.lineEnd(slash);
            return stop < end || text.isExhausted() ? stop : MORE;
        }
        if (bytes[slash + 1] != '*') {
            return BROKEN;
        }
        for (int index = slash + 2; index + 1 < end && index < unclosedFrom; index++) {
            if (bytes[index] == '*' && bytes[index + 1] == '/') {
                return index + 2;
            }
        }
        unclosedFrom = text.isExhausted() ? Math.min(unclosedFrom, slash + 2) : unclosedFrom;
        return cutShort();
    }

    private int cutShort() {
        return text.isExhausted() ? BROKEN : MORE;
    }

    private int brokenEnd(byte[] bytes, int start, int end) {
        int literalEnd = inArray ? literalEnd(bytes, start, end) : start;
        if (literalEnd > start) {
            return literalEnd;
        }
        int stop = text.lineEnd(start);
        int lineStart = stop;
        for (int index = stop; index < end; index++) {
            byte c = bytes[index];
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
    private static int literalEnd(byte[] bytes, int start, int end) {
        int index = start;
        while (index < end
                && (bytes[index] < 0 || Character.isLetterOrDigit(bytes[index]) || "+-. ".indexOf(bytes[index]) >= 0)) {
            index++;
        }
        return index < end && (bytes[index] == ',' || bytes[index] == ']') ? index : start;
    }
}
