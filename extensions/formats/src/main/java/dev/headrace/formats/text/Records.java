package dev.headrace.formats.text;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The records of one file in one format. Finding where a record ends is kept apart from parsing it, so that a bad one
 * can be stepped over and a file can be cut without being parsed.
 */
public abstract class Records<T> implements Closeable {
    // Below this, a part is not worth a thread.
    public static final long SMALLEST_PART = 1 << 20;

    protected final TextWindow text;

    protected Records(TextWindow text) {
        this.text = text;
    }

    /** Reads what comes before the first record, wherever the reading will go on. */
    protected void readHeader() throws IOException {}

    /** Has the window take the next record, or answers false at the end. */
    protected abstract boolean cutNext() throws IOException;

    /** The record last taken, or null for one that stands for nothing, such as an empty row. */
    protected abstract @Nullable T parse() throws IOException;

    protected boolean isInArray() {
        return false;
    }

    protected void resumeInArray() {}

    /** Called once, first. */
    public final void startAt(Place place) throws IOException {
        readHeader();
        if (place.offset() > place().offset()) {
            text.jumpTo(place);
        }
        if (place.inArray()) {
            resumeInArray();
        }
    }

    /** Null at the end. After a {@code BadRecordException}, the next call goes on with the next record. */
    public final @Nullable T next() throws IOException {
        while (cutNext()) {
            T value = parse();
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    public final Place place() {
        return text.place(isInArray());
    }

    /**
     * In place of reading: rising places that divide the file into at most so many parts of about equal size. They are
     * found by cutting from the start, since only that tells a line break inside a record from one between two.
     */
    public final List<Place> divide(long size, int mostParts) throws IOException {
        long parts = Math.min(mostParts, size / SMALLEST_PART);
        List<Place> places = new ArrayList<>();
        for (int part = 1; part < parts; part++) {
            Place place = placeNear(size / parts * part);
            if (place != null
                    && (places.isEmpty()
                            || place.offset() > places.get(places.size() - 1).offset())) {
                places.add(place);
            }
        }
        return places;
    }

    @Nullable
    Place placeNear(long offset) throws IOException {
        while (cutNext()) {
            if (text.offset() >= offset) {
                return place();
            }
        }
        return null;
    }

    @Override
    public final void close() throws IOException {
        text.close();
    }
}
