package dev.headrace.files.json;

import dev.headrace.files.text.RecordFeed;
import dev.headrace.files.text.Records;
import dev.headrace.files.text.TextWindow;
import dev.headrace.files.values.Aliases;
import dev.headrace.files.values.BadValue;
import dev.headrace.types.TypeInformation;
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
public final class JsonRecords<T> extends Records<T> {
    // A record's length has been checked when it was cut, and no string is longer than its record.
    static final JsonFactory FACTORY = JsonFactory.builder()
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

    private final ObjectCodec codec;
    private final ValueCutter values;
    private final RecordFeed feed;
    private @Nullable JsonParser parser;

    public JsonRecords(TextWindow text, TypeInformation<T> type, Codecs codecs, Aliases aliases) {
        super(text);
        codec = codecs.ofRecord(type, aliases);
        values = new ValueCutter(text);
        feed = new RecordFeed(text);
    }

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
    @SuppressWarnings("unchecked")
    protected T parse() throws IOException {
        if (values.last() == ValueCutter.Cut.MISSING_END_OF_ARRAY) {
            throw text.badRecord("", "the array of records is not closed, so the file may be cut short", null);
        }
        if (values.last() == ValueCutter.Cut.BROKEN) {
            throw malformed();
        }
        if (parser == null) {
            parser = FACTORY.createParser(ObjectReadContext.empty(), feed);
        }
        feed.load();
        try {
            return (T) codec.readPresent(parser, parser.nextToken());
        } catch (Mismatch e) {
            dropParser();
            throw text.badRecord(e.describePlace(), String.valueOf(e.getMessage()), e.getCause());
        } catch (JacksonException e) {
            dropParser();
            throw malformed();
        }
    }

    private void dropParser() {
        if (parser != null) {
            parser.close();
            parser = null;
        }
    }

    /** Parses the record again, alone, so that the fault's place is counted from its start. */
    private IOException malformed() throws IOException {
        String record = text.recordText();
        if (record.startsWith("{")) {
            try (JsonParser alone = FACTORY.createParser(ObjectReadContext.empty(), record)) {
                alone.nextToken();
                alone.skipChildren();
            } catch (JacksonException e) {
                String reason = e.getOriginalMessage().replaceFirst("(?s) \\([^(]*\\[Source: .*", "");
                return text.badRecord(
                        describe(e.getLocation()), "it is not valid JSON: " + BadValue.printable(reason), e);
            }
        }
        return text.badRecord("", BadValue.shown(record) + " is not a JSON object", null);
    }

    private static String describe(@Nullable TokenStreamLocation place) {
        if (place == null || place.getLineNr() < 1) {
            return "";
        }
        return "column " + place.getColumnNr()
                + (place.getLineNr() == 1 ? " of the object" : " of the object's line " + place.getLineNr());
    }
}
