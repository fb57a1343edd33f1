package dev.headrace.files;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.formats.text.Place;
import dev.headrace.formats.text.Records;
import dev.headrace.formats.text.TextSettings;
import dev.headrace.formats.text.TextWindow;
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

    abstract TextSettings settings();

    abstract Records<T> records(TextWindow text);

    final Records<T> open(StoredFile file, FileSourceSplit split) throws IOException {
        TextWindow text = new TextWindow(file, settings(), split.end());
        try {
            Records<T> records = records(text);
            records.startAt(split.place());
            return records;
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    /** Splits that together give exactly the records of the whole file. */
    final List<FileSourceSplit> divide(FileSourceSplit whole, int mostParts) throws IOException {
        StoredFile file = new StoredFile(whole.file());
        if (mostParts < 2
                || whole.size() < 2 * Records.SMALLEST_PART
                || file.isCompressed()
                || !settings().isByteAddressable()) {
            return List.of(whole);
        }
        List<FileSourceSplit> parts = new ArrayList<>();
        Place from = Place.START;
        try (Records<T> records = open(file, whole)) {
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
