package dev.headrace.files.json;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads and writes the values of one type. One thread at a time. */
abstract class JsonCodec {
    /** Reads from {@code token}, the parser's current one and not a null, to the value's last. Throws {@link Mismatch}. */
    abstract @Nullable Object readPresent(JsonParser parser, JsonToken token);

    abstract void writePresent(JsonGenerator out, Object value);

    /** What null, or a key that is left out, reads as. */
    @Nullable
    Object absent() {
        return null;
    }

    final @Nullable Object read(JsonParser parser, JsonToken token) {
        return token == JsonToken.VALUE_NULL ? absent() : readPresent(parser, token);
    }

    final void write(JsonGenerator out, @Nullable Object value) {
        if (value == null) {
            out.writeNull();
        } else {
            writePresent(out, value);
        }
    }
}
