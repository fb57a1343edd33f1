package dev.headrace.formats.json;

import static java.util.Objects.requireNonNull;

import dev.headrace.formats.values.BadValue;
import dev.headrace.formats.values.Kind;
import dev.headrace.formats.values.Spelling;
import dev.headrace.formats.values.ValueReader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * A value of one {@link Kind}, which a string may spell in any way that a CSV cell may. A time may also be the number or
 * the array that Jackson writes.
 */
final class Scalar implements KeyedObjects.Value {
    private final Class<?> type;
    private final Kind kind;
    private final ValueReader fromString;
    private final ValueReader fromLiteral;
    private volatile @Nullable ObjectReader fromArray;

    Scalar(Class<?> type, Spelling spelling) {
        this.type = type;
        kind = requireNonNull(Kind.of(type));
        fromString = new ValueReader(type, spelling);
        fromLiteral = new ValueReader(type, spelling.withDecimalMark('.'));
    }

    @Override
    public @Nullable Object read(JsonParser parser, ObjectReadContext context) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_STRING && kind == Kind.STRING) {
            return parser.getString();
        }
        if (token == JsonToken.VALUE_NUMBER_INT && (kind == Kind.INT || kind == Kind.LONG)) {
            JsonParser.NumberType size = parser.getNumberType();
            if (kind == Kind.INT && size == JsonParser.NumberType.INT) {
                return parser.getIntValue();
            }
            if (kind == Kind.LONG && size != JsonParser.NumberType.BIG_INTEGER) {
                return parser.getLongValue();
            }
        }
        if (kind == Kind.BOOLEAN && token.isBoolean()) {
            return token == JsonToken.VALUE_TRUE;
        }
        Object value = token == JsonToken.VALUE_NULL ? null : token.isScalarValue() ? spelled(parser) : ofArray(parser);
        return value != null ? value : absent();
    }

    /** Null, unless the type is primitive. */
    @Nullable
    Object absent() {
        if (type.isPrimitive()) {
            throw new Mismatch(BadValue.noPrimitive(type), null);
        }
        return null;
    }

    private @Nullable Object spelled(JsonParser parser) {
        JsonToken token = parser.currentToken();
        try {
            Object time = token.isNumeric() && kind.isTemporal() ? JsonTimes.ofNumber(parser, kind) : null;
            if (time != null) {
                return time;
            }
            char[] chars = parser.getStringCharacters();
            int from = parser.getStringOffset();
            return (token == JsonToken.VALUE_STRING ? fromString : fromLiteral)
                    .read(chars, from, from + parser.getStringLength());
        } catch (BadValue e) {
            throw new Mismatch(BadValue.shown(parser.getString()) + " " + e.getMessage(), null);
        }
    }

    private @Nullable Object ofArray(JsonParser parser) {
        if (!parser.hasToken(JsonToken.START_ARRAY) || !(kind.isTemporal() || kind == Kind.BYTES)) {
            throw Mismatch.expected("a single " + type.getSimpleName(), parser);
        }
        ObjectReader reader = fromArray;
        if (reader == null) {
            reader = JsonMapper.shared().readerFor(type).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
            fromArray = reader;
        }
        return reader.readValue(parser);
    }
}
