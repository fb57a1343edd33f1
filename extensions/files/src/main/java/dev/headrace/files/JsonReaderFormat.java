package dev.headrace.files;

import dev.headrace.files.json.Codecs;
import dev.headrace.files.json.JsonRecords;
import dev.headrace.files.text.Records;
import dev.headrace.files.text.TextFile;
import dev.headrace.files.text.TextWindow;
import dev.headrace.types.TypeInformation;

/** Each object of a JSON file as a record, POJO, tuple or row: one to a line, indented and in a row, or in one array. */
public final class JsonReaderFormat<T> extends RecordFormat<T, JsonReaderFormat<T>> {
    private static final long serialVersionUID = 1L;

    private boolean missingKeysAreNull;

    private JsonReaderFormat(TypeInformation<T> type) {
        super(type);
        Codecs.check(type, bindings());
    }

    /** For a record too. */
    public static <T> JsonReaderFormat<T> forPojo(Class<T> type) {
        return forType(TypeInformation.of(type));
    }

    public static <T> JsonReaderFormat<T> forType(TypeInformation<T> type) {
        return new JsonReaderFormat<>(type);
    }

    /** Without it, only the key of an {@code Optional} field may be left out. */
    public JsonReaderFormat<T> withMissingKeysAsNull() {
        JsonReaderFormat<T> copy = copy();
        copy.missingKeysAreNull = true;
        return copy;
    }

    @Override
    Records<T> records(TextFile file, TextWindow text) {
        return new JsonRecords<>(
                text, getProducedType(), new Codecs(bindings(), spelling(), missingKeysAreNull), aliases());
    }
}
