package dev.headrace.serializers.encoded.avro;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One type of a schema. A value that does not fit it gives a {@link ClassCastException} or a null pointer's. */
interface Datum {
    /** Whether a union that has this branch holds the value in it. */
    boolean takes(@Nullable Object value);

    void write(Object value, Writing to) throws IOException;

    @Nullable
    Object read(Reading from) throws IOException;

    /** Copies a value other than null. Unlike writing, it takes a record that is not filled in yet. */
    default Object copy(Object value, int levelsLeft) {
        return value;
    }

    static @Nullable Object copyOrNull(Datum datum, @Nullable Object value, int levelsLeft) {
        return value == null ? null : datum.copy(value, levelsLeft);
    }
}
