package dev.headrace.files.csv;

import static dev.headrace.files.text.TextWindow.MORE;

import dev.headrace.files.text.Finder;
import dev.headrace.files.text.TextWindow;
import java.io.IOException;

/** Finds where rows end: at a line end outside quotes. A quote counts only at the start of a cell, or after spaces there. */
final class RowCutter {
    private final TextWindow text;
    private final Finder quotes;
    private String separators;
    private int linesInside;
    private boolean padded;

    RowCutter(TextWindow text, String separators) {
        this.text = text;
        this.separators = separators;
        quotes = text.finder('"');
    }

    void useSeparator(char separator) {
        separators = String.valueOf(separator);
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
            index = opensCell(chars, start, index) ? afterQuoted(chars, index + 1, end) : index + 1;
        }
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

    private int afterQuoted(char[] chars, int from, int end) {
        for (int index = nextQuoteOrLineEnd(from); index < end; ) {
            int next = index + 1;
            if (chars[index] != '"') {
                linesInside += chars[index] == '\n' && chars[index - 1] == '\r' ? 0 : 1;
            } else if (next < end && chars[next] == '"') {
                next++;
            } else {
                padded |= next < end && chars[next] == ' ';
                return next;
            }
            index = nextQuoteOrLineEnd(next);
        }
        return end;
    }
}
