package dev.headrace.files.csv;

import static dev.headrace.files.text.TextWindow.MORE;

import dev.headrace.files.text.Finder;
import dev.headrace.files.text.TextWindow;
import java.io.IOException;

/**
 * Finds where rows end: at a line end outside quotes. A quote counts only at the start of a cell, or after spaces there.
 * One that is left open ends its row at the end of its line, so that it costs no other row.
 */
final class RowCutter {
    private final TextWindow text;
    private final Finder quotes;
    private String separators;
    private int width;
    private int linesInside;
    private boolean padded;

    RowCutter(TextWindow text, String separators) {
        this.text = text;
        this.separators = separators;
        quotes = text.finder("\"");
    }

    void follow(Header header) {
        separators = String.valueOf(header.separator());
        width = header.names().size();
    }

    /** Whether the row last cut has spaces outside a cell's quotes. */
    boolean isPadded() {
        return padded;
    }

    boolean cutNext() throws IOException {
        while (text.next() < text.end() || !text.isExhausted()) {
            int stop = rowEnd(text.chars(), text.next(), text.end());
            int after = text.afterLineEnd(stop);
            if (after != MORE) {
                text.take(stop, after, linesInside + 1);
                return true;
            }
            text.fill();
        }
        return false;
    }

    private int rowEnd(char[] chars, int start, int end) {
        linesInside = 0;
        padded = false;
        int index = start;
        while (true) {
            index = nextQuoteOrLineEnd(index);
            if (index == end || chars[index] != '"') {
                return index;
            }
            if (!opensCell(chars, start, index)) {
                index++;
                continue;
            }
            int linesBefore = linesInside;
            int closing = closingQuote(chars, index + 1, end);
            if (linesInside > linesBefore && isLeftOpen(chars, start, index, closing)) {
                linesInside = linesBefore;
                return text.lineEnd(index);
            }
            index = Math.min(closing + 1, end);
        }
    }

    /** For a cell that spans lines. Where it may as well be one cell with a stray quote inside, it stays whole. */
    private boolean isLeftOpen(char[] chars, int rowStart, int opening, int closing) {
        if (closing - rowStart > text.limit()) {
            return fillsRow(chars, rowStart, text.lineEnd(opening));
        }
        if (closing == text.end()) {
            return text.isExhausted();
        }
        int after = closing + 1;
        while (after < text.end() && chars[after] == ' ') {
            after++;
        }
        if (after == text.end() || endsCell(chars[after])) {
            return false;
        }
        return endsCell(chars[closing - 1]) || fillsRow(chars, rowStart, text.lineEnd(opening));
    }

    private boolean endsCell(char c) {
        return c == '\n' || c == '\r' || separators.indexOf(c) >= 0;
    }

    private boolean fillsRow(char[] chars, int from, int to) {
        int cells = 1;
        for (int i = from; i < to && cells < width; i++) {
            cells += separators.indexOf(chars[i]) >= 0 ? 1 : 0;
        }
        return cells >= width;
    }

    private int nextQuoteOrLineEnd(int from) {
        return Math.min(quotes.from(from), text.lineEnd(from));
    }

    private boolean opensCell(char[] chars, int rowStart, int quote) {
        int before = quote;
        while (before > rowStart && chars[before - 1] == ' ') {
            before--;
        }
        boolean opens = before == rowStart || separators.indexOf(chars[before - 1]) >= 0;
        padded |= opens && before < quote;
        return opens;
    }

    private int closingQuote(char[] chars, int from, int end) {
        for (int index = nextQuoteOrLineEnd(from); index < end; ) {
            int next = index + 1;
            if (chars[index] != '"') {
                linesInside += chars[index] == '\n' && chars[index - 1] == '\r' ? 0 : 1;
            } else if (next < end && chars[next] == '"') {
                next++;
            } else {
                padded |= next < end && chars[next] == ' ';
                return index;
            }
            index = nextQuoteOrLineEnd(next);
        }
        return end;
    }
}
