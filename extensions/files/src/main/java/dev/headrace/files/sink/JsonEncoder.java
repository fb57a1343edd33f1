package dev.headrace.files.sink;

import dev.headrace.files.json.JsonWriter;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Each record as one line of JSON, in UTF-8. */
public final class JsonEncoder<T> implements Encoder<T> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private transient @Nullable JsonWriter<T> writer;

    private JsonEncoder(TypeInformation<T> type) {
        this.type = type;
        writer = new JsonWriter<>(type);
    }

    /** For a record too. */
    public static <T> JsonEncoder<T> forPojo(Class<T> type) {
        return forType(TypeInformation.of(type));
    }

    /** Throws now, and not in the job, if a field has no form in JSON. */
    public static <T> JsonEncoder<T> forType(TypeInformation<T> type) {
        return new JsonEncoder<>(type);
    }

    @Override
    public void encode(T element, OutputStream stream) throws IOException {
        if (writer == null) {
            writer = new JsonWriter<>(type);
        }
        writer.write(element, stream);
    }
}
