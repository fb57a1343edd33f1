package dev.headrace.kafka.schema;

import dev.headrace.files.json.JsonMessageReader;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads each message, one JSON object, as a record, POJO, tuple or row. Keys and values are read as those of files are. */
public final class JsonDeserializationSchema<T> implements DeserializationSchema<T> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final boolean missingKeysAreNull;
    private transient @Nullable JsonMessageReader<T> reader;

    public JsonDeserializationSchema(Class<T> type) {
        this(TypeInformation.of(type));
    }

    /** Throws now, and not in the job, if a field has no form in JSON. */
    public JsonDeserializationSchema(TypeInformation<T> type) {
        this(type, false);
    }

    private JsonDeserializationSchema(TypeInformation<T> type, boolean missingKeysAreNull) {
        this.type = type;
        this.missingKeysAreNull = missingKeysAreNull;
        reader = new JsonMessageReader<>(type, missingKeysAreNull);
    }

    /** Without it, only the key of an {@code Optional} field may be left out. */
    public JsonDeserializationSchema<T> withMissingKeysAsNull() {
        return new JsonDeserializationSchema<>(type, true);
    }

    @Override
    public T deserialize(byte @Nullable [] message) throws IOException {
        if (message == null) {
            throw new IOException("The message is a tombstone, which has no value to read as JSON.");
        }
        if (reader == null) {
            reader = new JsonMessageReader<>(type, missingKeysAreNull);
        }
        return reader.read(message);
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }
}
