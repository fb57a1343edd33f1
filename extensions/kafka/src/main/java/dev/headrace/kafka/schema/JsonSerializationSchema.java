package dev.headrace.kafka.schema;

import dev.headrace.files.json.JsonWriter;
import dev.headrace.types.TypeInformation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes each record, POJO, tuple or row as one JSON object in UTF-8. Null is a tombstone. */
public final class JsonSerializationSchema<T> implements SerializationSchema<T> {
    private static final long serialVersionUID = 1L;

    private final @Nullable TypeInformation<T> type;
    private transient @Nullable Map<Class<?>, JsonWriter<T>> writers;

    /** Goes by the class of each record. */
    public JsonSerializationSchema() {
        type = null;
    }

    /** For a type whose class does not tell its fields' types: a tuple, a row or a generic class. */
    public JsonSerializationSchema(TypeInformation<T> type) {
        var unused = new JsonWriter<>(type);
        this.type = type;
    }

    @Override
    public byte @Nullable [] serialize(@Nullable T element) {
        if (element == null) {
            return null;
        }
        if (writers == null) {
            writers = new HashMap<>();
        }
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            writers.computeIfAbsent(element.getClass(), this::writerFor).write(element, line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (RuntimeException e) {
            // It has stopped within an object.
            writers.remove(element.getClass());
            throw e;
        }
        return Arrays.copyOf(line.toByteArray(), line.size() - "\n".length());
    }

    @SuppressWarnings("unchecked")
    private JsonWriter<T> writerFor(Class<?> kind) {
        return new JsonWriter<>(type != null ? type : TypeInformation.of((Class<T>) kind));
    }
}
