package dev.headrace.files.json;

import dev.headrace.files.values.BadValue;
import dev.headrace.files.values.Kind;
import dev.headrace.files.values.Spelling;
import dev.headrace.files.values.ValueReader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** A value of one token. A string may spell it in any way that a CSV cell may. */
final class ScalarCodec extends JsonCodec {
    private final Class<?> type;
    private final Kind kind;
    private final ValueReader fromString;
    private final ValueReader fromLiteral;

    ScalarCodec(Class<?> type, Kind kind, Spelling spelling) {
        this.type = type;
        this.kind = kind;
        fromString = new ValueReader(type, spelling);
        fromLiteral = new ValueReader(type, spelling.withDecimalMark('.'));
    }

    @Override
    @Nullable
    Object readPresent(JsonParser parser, JsonToken token) {
        if (token.isStructStart()) {
            throw Mismatch.expected("a single " + type.getSimpleName(), parser);
        }
        if (kind == Kind.STRING) {
            return parser.getString();
        }
        if (kind == Kind.BOOLEAN && token.isBoolean()) {
            return token == JsonToken.VALUE_TRUE;
        }
        char[] chars = parser.getStringCharacters();
        int from = parser.getStringOffset();
        try {
            return (token == JsonToken.VALUE_STRING ? fromString : fromLiteral)
                    .read(chars, from, from + parser.getStringLength());
        } catch (BadValue e) {
            throw new Mismatch(BadValue.shown(parser.getString()) + " " + e.getMessage(), null);
        }
    }

    @Override
    void writePresent(JsonGenerator out, Object value) {
        switch (kind) {
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case BYTE, SHORT, INT, LONG -> out.writeNumber(((Number) value).longValue());
            case FLOAT -> out.writeNumber((Float) value);
            case DOUBLE -> out.writeNumber((Double) value);
            case BIG_INTEGER, BIG_DECIMAL -> out.writeNumber(value.toString());
            default -> out.writeString(kind.format(value));
        }
    }
}
