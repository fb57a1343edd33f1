package dev.headrace.files.json;

import dev.headrace.files.values.BadValue;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Well-formed JSON that does not fit the type. It gathers the path to the value on its way up. */
final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private String path = "";

    Mismatch(String reason, @Nullable Throwable cause) {
        super(reason, cause, false, false);
    }

    static Mismatch expected(String wanted, JsonParser parser) {
        JsonToken token = parser.currentToken();
        String found = token == JsonToken.START_OBJECT
                ? "an object"
                : token == JsonToken.START_ARRAY ? "an array" : BadValue.shown(parser.getString());
        return new Mismatch(found + " is not " + wanted, null);
    }

    Mismatch under(String key) {
        path = "." + key + path;
        return this;
    }

    Mismatch at(int index) {
        path = "[" + index + "]" + path;
        return this;
    }

    /** Empty for the record itself. */
    String describePlace() {
        return path.isEmpty() ? "" : "key " + BadValue.shown(path.substring(1));
    }
}
