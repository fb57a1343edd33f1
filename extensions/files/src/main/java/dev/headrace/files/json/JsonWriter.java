package dev.headrace.files.json;

import dev.headrace.files.values.Aliases;
import dev.headrace.files.values.Bindings;
import dev.headrace.files.values.Spelling;
import dev.headrace.types.TypeInformation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** Writes records as lines of JSON in UTF-8. One thread at a time, and not again once it has thrown. */
public final class JsonWriter<T> {
    // Surrogates are escaped one by one, so that half a pair survives too.
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .rootValueSeparator("")
            .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private final ObjectCodec codec;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), line);

    public JsonWriter(TypeInformation<T> type) {
        codec = new Codecs(new Bindings(), Spelling.DEFAULT, false).ofRecord(type, Aliases.NONE);
    }

    public void write(T record, OutputStream target) throws IOException {
        line.reset();
        codec.writePresent(generator, record);
        generator.writeRaw('\n');
        generator.flush();
        line.writeTo(target);
    }
}
