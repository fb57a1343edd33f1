package dev.headrace.files.json;

import dev.headrace.files.values.Aliases;
import dev.headrace.files.values.BadValue;
import dev.headrace.files.values.Bindings;
import dev.headrace.serializers.binding.RecordBinding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.SerializedString;

/** A record, POJO, tuple or row as an object. Keys match fields as columns do, and others are ignored. */
final class ObjectCodec extends JsonCodec {
    private static final int MOST_REMEMBERED_KEYS = 1024;
    private static final int LONGEST_REMEMBERED_KEY = 256;

    private final RecordBinding<Object> binding;
    private final Aliases aliases;
    private final boolean allowsMissing;
    private final SerializedString[] names;
    private final JsonCodec[] fields;
    private final Map<String, Key> keys = new HashMap<>();
    private final Key beforeFirst = new Key("", -1);

    /** A key as the file spells it. Objects mostly repeat one order, and comparing is faster than looking up. */
    private static final class Key {
        final SerializedString name;
        final int field;

        @Nullable
        Key follower;

        Key(String name, int field) {
            this.name = new SerializedString(name);
            this.field = field;
        }
    }

    ObjectCodec(RecordBinding<Object> binding, Aliases aliases, boolean allowsMissing) {
        this.binding = binding;
        this.aliases = aliases;
        this.allowsMissing = allowsMissing;
        names = binding.names().stream().map(SerializedString::new).toArray(SerializedString[]::new);
        fields = new JsonCodec[names.length];
    }

    /** Set afterwards, since a type may contain itself. */
    void setField(int field, JsonCodec codec) {
        fields[field] = codec;
    }

    @Override
    Object readPresent(JsonParser parser, JsonToken token) {
        if (token != JsonToken.START_OBJECT) {
            throw Mismatch.expected("an object", parser);
        }
        @Nullable Object[] values = new Object[fields.length];
        boolean[] given = new boolean[fields.length];
        int count = 0;
        for (Key key = keyAfter(beforeFirst, parser); key != null; key = keyAfter(key, parser)) {
            JsonToken first = parser.nextToken();
            if (key.field < 0) {
                parser.skipChildren();
                continue;
            }
            try {
                if (given[key.field]) {
                    throw new Mismatch("the field " + names[key.field] + " is given twice", null);
                }
                given[key.field] = true;
                count++;
                values[key.field] = fields[key.field].read(parser, first);
            } catch (Mismatch e) {
                throw e.under(key.name.getValue());
            }
        }
        if (count < fields.length) {
            fillMissing(values, given);
        }
        try {
            return binding.create(values);
        } catch (RuntimeException e) {
            throw new Mismatch(Bindings.refusal(e), e);
        }
    }

    private @Nullable Key keyAfter(Key previous, JsonParser parser) {
        Key expected = previous.follower;
        if (expected == null) {
            parser.nextToken();
        } else if (parser.nextName(expected.name)) {
            return expected;
        }
        return parser.currentToken() == JsonToken.PROPERTY_NAME ? lookUp(previous, parser.currentName()) : null;
    }

    private Key lookUp(Key previous, String name) {
        Key key = keys.get(name);
        if (key == null) {
            key = new Key(name, binding.fieldOf(aliases.resolve(name)));
            if (keys.size() >= MOST_REMEMBERED_KEYS || name.length() > LONGEST_REMEMBERED_KEY) {
                return key;
            }
            keys.put(name, key);
        }
        previous.follower = key;
        return key;
    }

    private void fillMissing(@Nullable Object[] values, boolean[] given) {
        List<String> missing = new ArrayList<>();
        for (int field = 0; field < fields.length; field++) {
            if (!given[field]) {
                values[field] = fields[field].absent();
                if (values[field] == null && !allowsMissing) {
                    missing.add(BadValue.shown(names[field].getValue()));
                }
            }
        }
        if (!missing.isEmpty()) {
            throw new Mismatch(
                    "there is no key " + String.join(" or ", missing)
                            + "; if one may be left out, make its field an Optional, or say withMissingKeysAsNull()",
                    null);
        }
    }

    @Override
    void writePresent(JsonGenerator out, Object value) {
        out.writeStartObject();
        for (int field = 0; field < fields.length; field++) {
            out.writeName(names[field]);
            fields[field].write(out, binding.get(value, field));
        }
        out.writeEndObject();
    }
}
