package dev.headrace.formats.json;

import dev.headrace.formats.values.BadValue;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.exc.ValueInstantiationException;

/** Well-formed JSON that does not fit the type. Like all of Jackson's faults, it gathers the path to the value on its way up. */
final class Mismatch extends DatabindException {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_REASON = 600;

    Mismatch(String reason, @Nullable Throwable cause) {
        super((JsonParser) null, reason, cause);
    }

    static Mismatch expected(String wanted, JsonParser parser) {
        JsonToken token = parser.currentToken();
        String found = token == JsonToken.START_OBJECT
                ? "an object"
                : token == JsonToken.START_ARRAY ? "an array" : BadValue.shown(parser.getString());
        return new Mismatch(found + " is not " + wanted, null);
    }

    /** Empty for the record itself. */
    static String placeOf(JacksonException fault) {
        StringBuilder path = new StringBuilder();
        for (Reference step : fault.getPath()) {
            String key = step.getPropertyName();
            path.append(key == null ? "[" + step.getIndex() + "]" : path.isEmpty() ? key : "." + key);
        }
        return path.isEmpty() ? "" : "key " + BadValue.shown(path.toString());
    }

    static String reasonOf(JacksonException fault) {
        if (fault instanceof ValueInstantiationException && fault.getCause() != null) {
            return BadValue.refusal(fault.getCause());
        }
        return shortened(String.valueOf(fault.getOriginalMessage()));
    }

    static String shortened(String message) {
        String reason = message.replaceFirst("(?s)(?: \\([^(]*|\\s+at )\\[Source: .*", "");
        return BadValue.printable(reason.substring(0, Math.min(reason.length(), LONGEST_REASON)));
    }

    /** A key that another outranks may raise one in every record. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
