package dev.headrace.files.text;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Each line as a string. */
public final class Lines extends Records<String> {
    private final TextFile file;

    public Lines(TextFile file, TextWindow text) {
        super(text);
        this.file = file;
    }

    @Override
    protected boolean cutNext() throws IOException {
        while (text.next() < text.end() || !text.isExhausted()) {
            int stop = nextLineEnd();
            int after = text.afterLineEnd(stop);
            if (after != TextWindow.MORE) {
                text.take(stop, after, 1);
                return true;
            }
            text.fill();
        }
        return false;
    }

    /** Unlike {@link TextWindow#lineEnd}, it needs no copy of the window, which would be a third of all allocation. */
    private int nextLineEnd() {
        char[] chars = text.chars();
        int end = text.end();
        for (int index = text.next(); index < end; index++) {
            char found = chars[index];
            if (found <= '\r' && (found == '\n' || found == '\r')) {
                return index;
            }
        }
        return end;
    }

    @Override
    protected String parse() {
        return text.recordText();
    }

    /** Every line feed ends a record, so nothing before it need be read. */
    @Override
    @Nullable
    Place placeNear(long offset) throws IOException {
        long start = file.nextLineStart(offset, SMALLEST_PART);
        return start < 0 ? null : new Place(start, Place.UNCOUNTED, false);
    }
}
