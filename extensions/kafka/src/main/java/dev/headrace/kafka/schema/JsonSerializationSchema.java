package dev.headrace.kafka.schema;

import static java.util.Objects.requireNonNull;

import dev.headrace.formats.SerializableSupplier;
import dev.headrace.formats.json.JsonWriter;
import dev.headrace.types.TypeInformation;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes each record with Jackson, in UTF-8 and as Flink's schema of this name does. Null is a tombstone. */
public final class JsonSerializationSchema<T> implements SerializationSchema<T> {
    private static final long serialVersionUID = 1L;

    private final @Nullable TypeInformation<T> type;
    private final @Nullable SerializableSupplier<?> mapper;
    private transient @Nullable Map<Class<?>, JsonWriter<T>> writers;

    /** Goes by the class of each record. */
    public JsonSerializationSchema() {
        type = null;
        mapper = null;
    }

    /** For a row, whose class does not tell its fields. */
    public JsonSerializationSchema(TypeInformation<T> type) {
        var unused = JsonWriter.of(type, null, true);
        this.type = type;
        mapper = null;
    }

    /** With an {@code ObjectMapper} of Jackson 2 or 3. */
    public JsonSerializationSchema(SerializableSupplier<?> mapper) {
        var unused = JsonWriter.of(TypeInformation.of(Object.class), requireNonNull(mapper, "mapper"), true);
        type = null;
        this.mapper = mapper;
    }

    @Override
    public byte @Nullable [] serialize(@Nullable T element) {
        if (element == null) {
            return null;
        }
        if (writers == null) {
            writers = new HashMap<>();
        }
        return writers.computeIfAbsent(
                        type == null && mapper == null ? element.getClass() : Object.class, this::writerFor)
                .write(element);
    }

    @SuppressWarnings("unchecked")
    private JsonWriter<T> writerFor(Class<?> kind) {
        return JsonWriter.of(type != null ? type : TypeInformation.of((Class<T>) kind), mapper, true);
    }
}
