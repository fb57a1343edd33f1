package dev.headrace.formats.text;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Each line as a string. */
public final class Lines extends Records<String> {
    public Lines(TextWindow text) {
        super(text);
    }

    @Override
    protected boolean cutNext() throws IOException {
        while (text.next() < text.end() || !text.isExhausted()) {
            int stop = text.lineEnd(text.next());
            int after = text.afterLineEnd(stop);
            if (after != TextWindow.MORE) {
                text.take(stop, after, 1);
                return true;
            }
            text.fill();
        }
        return false;
    }

    @Override
    protected String parse() throws IOException {
        return text.recordText();
    }

    /** Every line feed ends a record, so nothing before it need be read. */
    @Override
    @Nullable
    Place placeNear(long offset) throws IOException {
        try (InputStream bytes = new BufferedInputStream(text.input().open(offset))) {
            for (long read = 1; read <= SMALLEST_PART; read++) {
                if (bytes.read() == '\n') {
                    return new Place(offset + read, Place.UNCOUNTED, false);
                }
            }
            return null;
        }
    }
}
