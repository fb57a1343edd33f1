package dev.headrace.kafka.schema;

import static java.util.Objects.requireNonNull;

import dev.headrace.formats.SerializableSupplier;
import dev.headrace.formats.json.JsonReader;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads each message, one JSON value, with Jackson. Keys and values are read as those of files are. */
public final class JsonDeserializationSchema<T> implements DeserializationSchema<T> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final @Nullable SerializableSupplier<?> mapper;
    private final ReadRules rules;
    private transient @Nullable JsonReader<T> reader;

    public JsonDeserializationSchema(Class<T> type) {
        this(TypeInformation.of(type));
    }

    /** Throws now, and not in the job, if Jackson cannot make the type. */
    public JsonDeserializationSchema(TypeInformation<T> type) {
        this(type, null, ReadRules.DEFAULT);
    }

    /** With an {@code ObjectMapper} of Jackson 2 or 3, whose rules alone then hold. */
    public JsonDeserializationSchema(Class<T> type, SerializableSupplier<?> mapper) {
        this(TypeInformation.of(type), mapper);
    }

    public JsonDeserializationSchema(TypeInformation<T> type, SerializableSupplier<?> mapper) {
        this(type, requireNonNull(mapper, "mapper"), ReadRules.DEFAULT);
    }

    private JsonDeserializationSchema(
            TypeInformation<T> type, @Nullable SerializableSupplier<?> mapper, ReadRules rules) {
        this.type = type;
        this.mapper = mapper;
        this.rules = rules;
        reader = JsonReader.of(type, rules, mapper);
    }

    /** Without it, a key may be left out only if its field is an {@code Optional} or has an initial value. */
    public JsonDeserializationSchema<T> withMissingKeysAsNull() {
        return new JsonDeserializationSchema<>(type, mapper, rules.withMissingAllowed());
    }

    @Override
    public T deserialize(byte @Nullable [] message) throws IOException {
        if (message == null) {
            throw new IOException("The message is a tombstone, which has no value to read as JSON.");
        }
        if (reader == null) {
            reader = JsonReader.of(type, rules, mapper);
        }
        return reader.read(message);
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }
}
