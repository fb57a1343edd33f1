package dev.headrace.files;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.files.text.Place;
import dev.headrace.files.text.Records;
import dev.headrace.files.text.TextFile;
import dev.headrace.files.text.TextWindow;
import dev.headrace.types.ResultTypeQueryable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** How the bytes of a file become records. */
public abstract class StreamFormat<T> implements ResultTypeQueryable<T>, Serializable {
    private static final long serialVersionUID = 1L;

    /** In characters. Without a limit, a file of another format would be gathered until memory ran out. */
    static final int DEFAULT_LIMIT = 16 << 20;

    StreamFormat() {}

    static int checkLimit(int characters) {
        if (characters < 1 || characters > 1 << 30) {
            throw new IllegalArgumentException("The limit must be from 1 to 2^30 characters, not " + characters + ".");
        }
        return characters;
    }

    abstract TextFile describe(String path);

    abstract Records<T> records(TextFile file, TextWindow text);

    final Records<T> open(FileSourceSplit split) throws IOException {
        TextFile file = describe(split.file());
        TextWindow text = new TextWindow(file, split.end());
        try {
            Records<T> records = records(file, text);
            records.startAt(split.place());
            return records;
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    /** Splits that together give exactly the records of the whole file. */
    final List<FileSourceSplit> divide(FileSourceSplit whole, int mostParts) throws IOException {
        TextFile file = describe(whole.file());
        if (mostParts < 2
                || whole.size() < 2 * Records.SMALLEST_PART
                || file.isCompressed()
                || !file.isByteAddressable()) {
            return List.of(whole);
        }
        List<FileSourceSplit> parts = new ArrayList<>();
        Place from = Place.START;
        try (Records<T> records = open(whole)) {
            for (Place to : records.divide(whole.size(), mostParts)) {
                parts.add(whole.part(from, to.offset()));
                from = to;
            }
        } catch (BadInputException leftToTheReader) {
            return List.of(whole);
        }
        parts.add(whole.part(from, Long.MAX_VALUE));
        return parts;
    }
}
