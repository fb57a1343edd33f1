package dev.headrace.formats.csv;

import static dev.headrace.formats.text.TextWindow.MORE;

import dev.headrace.formats.text.TextWindow;
import java.io.IOException;
import java.util.Arrays;

/**
 * Finds where rows end: at a line end outside quotes. A quote counts only at the start of a cell, or after spaces there.
 * One that is left open ends its row at the end of its line, so that it costs no other row.
 */
final class RowCutter {
    private final TextWindow text;
    private final String candidates;
    private byte[][] separators;
    private int width;
    private int linesInside;
    private boolean padded;

    RowCutter(TextWindow text, String separators) {
        this.text = text;
        candidates = separators;
        this.separators = new byte[separators.length()][];
        Arrays.setAll(this.separators, i -> text.bytesOf(separators.charAt(i)));
    }

    void follow(Header header) {
        separators = new byte[][] {separators[candidates.indexOf(header.separator())]};
        width = header.names().size();
    }

    /** Whether the row last cut has spaces outside a cell's quotes. */
    boolean isPadded() {
        return padded;
    }

    boolean cutNext() throws IOException {
        while (text.next() < text.end() || !text.isExhausted()) {
            int stop = rowEnd(text.bytes(), text.next(), text.end());
            int after = text.afterLineEnd(stop);
            if (after != MORE) {
                text.take(stop, after, linesInside + 1);
                return true;
            }
            text.fill();
        }
        return false;
    }

    private int rowEnd(byte[] bytes, int start, int end) {
        linesInside = 0;
        padded = false;
        int index = start;
        while (true) {
            index = text.quoteOrLineEnd(index);
            if (index == end || bytes[index] != '"') {
                return index;
            }
            if (!opensCell(bytes, start, index)) {
                index++;
                continue;
            }
            int linesBefore = linesInside;
            int closing = closingQuote(bytes, index + 1, end);
            if (linesInside > linesBefore && isLeftOpen(bytes, start, index, closing)) {
                linesInside = linesBefore;
                return text.lineEnd(index);
            }
            index = Math.min(closing + 1, end);
        }
    }

    /** For a cell that spans lines. Where it may as well be one cell with a stray quote inside, it stays whole. */
    private boolean isLeftOpen(byte[] bytes, int rowStart, int opening, int closing) {
        if (text.isTooLong(rowStart, closing)) {
            return fillsRow(rowStart, text.lineEnd(opening));
        }
        if (closing == text.end()) {
            return text.isExhausted();
        }
        int after = closing + 1;
        while (after < text.end() && bytes[after] == ' ') {
            after++;
        }
        // A separator of several bytes may reach beyond the window.
        boolean untold = after + separators[0].length > text.end() && !text.isExhausted();
        if (untold || after == text.end() || isLineEnd(bytes[after]) || isSeparator(after, false)) {
            return false;
        }
        return isLineEnd(bytes[closing - 1]) || isSeparator(closing, true) || fillsRow(rowStart, text.lineEnd(opening));
    }

    private static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** Whether a separator starts at the index, or else ends before it. */
    private boolean isSeparator(int index, boolean before) {
        for (byte[] separator : separators) {
            if (text.holds(before ? index - separator.length : index, separator)) {
                return true;
            }
        }
        return false;
    }

    private boolean fillsRow(int from, int to) {
        int cells = 1;
        for (int i = from; i < to && cells < width; i++) {
            cells += isSeparator(i, false) ? 1 : 0;
        }
        return cells >= width;
    }

    private boolean opensCell(byte[] bytes, int rowStart, int quote) {
        int before = quote;
        while (before > rowStart && bytes[before - 1] == ' ') {
            before--;
        }
        boolean opens = before == rowStart || isSeparator(before, true);
        padded |= opens && before < quote;
        return opens;
    }

    private int closingQuote(byte[] bytes, int from, int end) {
        for (int index = text.quoteOrLineEnd(from); index < end; ) {
            int next = index + 1;
            if (bytes[index] != '"') {
                linesInside += bytes[index] == '\n' && bytes[index - 1] == '\r' ? 0 : 1;
            } else if (next < end && bytes[next] == '"') {
                next++;
            } else {
                padded |= next < end && bytes[next] == ' ';
                return index;
            }
            index = text.quoteOrLineEnd(next);
        }
        return end;
    }
}
