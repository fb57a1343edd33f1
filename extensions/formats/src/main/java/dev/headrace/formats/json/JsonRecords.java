package dev.headrace.formats.json;

import dev.headrace.formats.text.Records;
import dev.headrace.formats.text.TextWindow;
import dev.headrace.formats.values.BadValue;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** The objects of a JSON file as records. */
abstract class JsonRecords<T> extends Records<T> {
    // A record's length has been checked when it was cut, and no string is longer than its record.
    static final JsonFactory SYNTAX = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxDocumentLength(-1)
                    .maxTokenCount(-1)
                    .maxNestingDepth(ValueCutter.DEEPEST)
                    .build())
            .build();

    private final ValueCutter values;

    JsonRecords(TextWindow text) {
        super(text);
        values = new ValueCutter(text);
    }

    /** Of the record last taken, which is an object with balanced brackets. */
    abstract T bindObject() throws IOException;

    @Override
    protected boolean cutNext() throws IOException {
        return values.cutNext();
    }

    @Override
    protected boolean isInArray() {
        return values.isInArray();
    }

    @Override
    protected void resumeInArray() {
        values.resumeInArray();
    }

    @Override
    protected T parse() throws IOException {
        if (values.last() == ValueCutter.Cut.MISSING_END_OF_ARRAY) {
            throw text.badRecord("", "the array of records is not closed, so the file may be cut short", null);
        }
        if (values.last() == ValueCutter.Cut.BROKEN) {
            throw malformed(null);
        }
        return bindObject();
    }

    /** Parses the record again, alone, so that the fault's place is counted from its start. */
    final IOException malformed(@Nullable JacksonException seen) throws IOException {
        String record = text.recordText();
        if (!record.startsWith("{")) {
            return text.badRecord("", BadValue.shown(record) + " is not a JSON object", null);
        }
        JacksonException fault = seen;
        String place = "";
        try (JsonParser alone = SYNTAX.createParser(ObjectReadContext.empty(), record)) {
            alone.nextToken();
            alone.skipChildren();
        } catch (JacksonException e) {
            fault = e;
            place = describe(e.getLocation());
        }
        return text.badRecord(
                place, "it is not valid JSON" + (fault == null ? "" : ": " + Mismatch.reasonOf(fault)), fault);
    }

    private static String describe(@Nullable TokenStreamLocation place) {
        if (place == null || place.getLineNr() < 1) {
            return "";
        }
        return "column " + place.getColumnNr()
                + (place.getLineNr() == 1 ? " of the object" : " of the object's line " + place.getLineNr());
    }
}
