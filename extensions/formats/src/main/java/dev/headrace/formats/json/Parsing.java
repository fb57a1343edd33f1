package dev.headrace.formats.json;

import dev.headrace.formats.text.RecordFeed;
import dev.headrace.formats.values.BadValue;
import dev.headrace.types.InvalidTypesException;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** One parser for all good records in a row, since making one costs more than reading a small record. One thread at a time. */
final class Parsing {
    private final Binding binding;
    private RecordFeed feed = new RecordFeed();
    private @Nullable JsonParser idle;

    Parsing(Binding binding) {
        this.binding = binding;
    }

    /** Throws a {@link JacksonException} unless the text is one value, and fits. */
    Object read(CharBuffer json) {
        feed = idle != null ? feed : new RecordFeed();
        feed.load(json);
        JsonParser parser = idle != null ? idle : JsonRecords.SYNTAX.createParser(binding.newContext(), feed);
        idle = null;
        try {
            JsonToken first = parser.nextToken();
            Object record = first == null || first == JsonToken.VALUE_NULL ? null : binding.read(parser);
            if (record == null) {
                throw first == null ? new Mismatch("it is empty", null) : Mismatch.expected("an object", parser);
            }
            // Only the feed's line end may be left. Looking for another token would end the parser.
            if (parser.currentLocation().getCharOffset() >= feed.offered() - 1
                    && parser.streamReadContext().inRoot()
                    && !binding.keepsIds()) {
                idle = parser;
            } else if (parser.nextToken() != null) {
                throw new Mismatch("it goes on after its JSON value", null);
            }
            return record;
        } catch (JacksonException | InvalidTypesException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Mismatch(BadValue.refusal(e), e);
        } finally {
            if (idle == null) {
                parser.close();
            }
        }
    }
}
