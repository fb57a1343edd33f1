package dev.headrace.files;

import static java.util.Objects.requireNonNull;

import dev.headrace.formats.SerializableSupplier;
import dev.headrace.formats.json.JsonReader;
import dev.headrace.formats.text.Records;
import dev.headrace.formats.text.TextWindow;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/** Each object of a JSON file as whatever Jackson makes of it: one to a line, indented and in a row, or in one array. */
public final class JsonReaderFormat<T> extends RecordFormat<T, JsonReaderFormat<T>> {
    private static final long serialVersionUID = 1L;

    private final @Nullable SerializableSupplier<?> mapper;
    // Costly to make, so it serves all files, and the copies that have the same rules.
    private transient @Nullable JsonReader<T> reader;
    private transient @Nullable ReadRules rulesOfReader;

    private JsonReaderFormat(TypeInformation<T> type, @Nullable SerializableSupplier<?> mapper) {
        super(type);
        this.mapper = mapper;
        prepare();
    }

    /** For a record too. */
    public static <T> JsonReaderFormat<T> forPojo(Class<T> type) {
        return forType(TypeInformation.of(type));
    }

    public static <T> JsonReaderFormat<T> forType(TypeInformation<T> type) {
        return new JsonReaderFormat<>(type, null);
    }

    /** With an {@code ObjectMapper} of Jackson 2 or 3, whose rules alone then hold for keys and values. */
    public static <T> JsonReaderFormat<T> forPojo(Class<T> type, SerializableSupplier<?> mapper) {
        return forType(TypeInformation.of(type), mapper);
    }

    public static <T> JsonReaderFormat<T> forType(TypeInformation<T> type, SerializableSupplier<?> mapper) {
        return new JsonReaderFormat<>(type, requireNonNull(mapper, "mapper"));
    }

    /** Without it, a key may be left out only if its field is an {@code Optional} or has an initial value. */
    public JsonReaderFormat<T> withMissingKeysAsNull() {
        return under(rules().withMissingAllowed());
    }

    private synchronized JsonReader<T> reader() {
        if (reader == null || !rules().equals(rulesOfReader)) {
            reader = JsonReader.of(getProducedType(), rules(), mapper);
            rulesOfReader = rules();
        }
        return reader;
    }

    @Override
    RecordSlots<T> slots() {
        return reader().slots();
    }

    @Override
    void prepare() {
        var unused = reader();
    }

    @Override
    Records<T> records(TextWindow text) {
        return reader().records(text);
    }
}
