package dev.headrace.files.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.formats.SerializableSupplier;
import dev.headrace.formats.json.JsonWriter;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Each record as one line of JSON, in UTF-8. */
public final class JsonEncoder<T> implements Encoder<T> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final @Nullable SerializableSupplier<?> mapper;
    private transient @Nullable JsonWriter<T> writer;

    private JsonEncoder(TypeInformation<T> type, @Nullable SerializableSupplier<?> mapper) {
        this.type = type;
        this.mapper = mapper;
        writer = JsonWriter.of(type, mapper, false);
    }

    /** For a record too. */
    public static <T> JsonEncoder<T> forPojo(Class<T> type) {
        return forType(TypeInformation.of(type));
    }

    /** Throws now, and not in the job, if Jackson finds nothing to write in the type. */
    public static <T> JsonEncoder<T> forType(TypeInformation<T> type) {
        return new JsonEncoder<>(type, null);
    }

    /** With an {@code ObjectMapper} of Jackson 2 or 3. */
    public static <T> JsonEncoder<T> forPojo(Class<T> type, SerializableSupplier<?> mapper) {
        return forType(TypeInformation.of(type), mapper);
    }

    public static <T> JsonEncoder<T> forType(TypeInformation<T> type, SerializableSupplier<?> mapper) {
        return new JsonEncoder<>(type, requireNonNull(mapper, "mapper"));
    }

    @Override
    public void encode(T element, OutputStream stream) throws IOException {
        if (writer == null) {
            writer = JsonWriter.of(type, mapper, false);
        }
        stream.write(writer.write(element));
        stream.write('\n');
    }
}
