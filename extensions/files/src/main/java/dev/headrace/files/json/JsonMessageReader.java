package dev.headrace.files.json;

import dev.headrace.files.values.Aliases;
import dev.headrace.files.values.BadValue;
import dev.headrace.files.values.Bindings;
import dev.headrace.files.values.Spelling;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Reads messages that each hold one JSON object. One thread at a time. */
public final class JsonMessageReader<T> {
    private final ObjectCodec codec;

    /** Throws if a field has no form in JSON. */
    public JsonMessageReader(TypeInformation<T> type, boolean allowsMissing) {
        codec = new Codecs(new Bindings(), Spelling.DEFAULT, allowsMissing).ofRecord(type, Aliases.NONE);
    }

    @SuppressWarnings("unchecked")
    public T read(byte[] message) throws IOException {
        try (JsonParser parser = JsonRecords.FACTORY.createParser(ObjectReadContext.empty(), message)) {
            JsonToken first = parser.nextToken();
            if (first == null) {
                throw new IOException("The message is empty.");
            }
            T record = (T) codec.readPresent(parser, first);
            if (parser.nextToken() != null) {
                throw new IOException("The message goes on after its JSON object.");
            }
            return record;
        } catch (Mismatch e) {
            String place = e.describePlace();
            throw new IOException((place.isEmpty() ? "" : place + ": ") + e.getMessage(), e);
        } catch (JacksonException e) {
            throw new IOException("The message is not valid JSON: " + BadValue.printable(e.getOriginalMessage()), e);
        }
    }
}
