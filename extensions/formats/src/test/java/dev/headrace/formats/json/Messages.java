package dev.headrace.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.formats.values.ReadRules;
import dev.headrace.types.TypeInformation;
import java.io.IOException;

/** What the Kafka schemas do with no settings. */
final class Messages {
    private Messages() {}

    static <T> T read(Class<T> type, String message) throws IOException {
        return JsonReader.of(TypeInformation.of(type), ReadRules.DEFAULT, null).read(message.getBytes(UTF_8));
    }

    @SuppressWarnings("unchecked")
    static String written(Object record) {
        var type = TypeInformation.of((Class<Object>) record.getClass());
        return new String(JsonWriter.of(type, null, true).write(record), UTF_8);
    }

    static String json(String withApostrophes) {
        return withApostrophes.replace('\'', '"');
    }

    /** Returns what the message reads as, having checked that it is written again as it was. */
    static <T> T roundTrip(Class<T> type, String withApostrophes) throws IOException {
        T record = read(type, json(withApostrophes));
        assertThat(written(record)).isEqualTo(json(withApostrophes));
        return record;
    }
}
