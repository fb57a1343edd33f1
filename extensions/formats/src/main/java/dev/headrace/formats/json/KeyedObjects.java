package dev.headrace.formats.json;

import dev.headrace.formats.values.BadValue;
import dev.headrace.formats.values.Names;
import dev.headrace.formats.values.RecordSlots;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.DatabindException;

/**
 * Matches an object's keys to slots as columns are matched, skips other keys, and refuses an object that lacks one or has
 * one twice. Jackson reads the values. Any thread may use it.
 */
final class KeyedObjects {
    private static final int MOST_REMEMBERED_KEYS = 1024;
    private static final int LONGEST_REMEMBERED_KEY = 256;

    private final RecordSlots<?> slots;
    private final Value[] readers;
    private final Names names;
    private final Map<String, Key> keys = new ConcurrentHashMap<>();
    private final Key beforeFirst = new Key("", -1, (byte) 0);

    /** Reads from the parser's current token to the value's last. */
    interface Value {
        @Nullable
        Object read(JsonParser parser, ObjectReadContext context);
    }

    /** A key as the input spells it. Objects mostly repeat one order, and comparing is faster than looking up. */
    private static final class Key {
        final SerializedString name;
        final int slot;
        final byte rank;

        // Only a guess, so threads may race for it.
        @Nullable
        Key follower;

        Key(String name, int slot, byte rank) {
            this.name = new SerializedString(name);
            this.slot = slot;
            this.rank = rank;
        }
    }

    KeyedObjects(RecordSlots<?> slots, Value[] readers, Map<String, List<String>> renamed) {
        this.slots = slots;
        this.readers = readers;
        names = new Names(slots.list(), renamed);
    }

    KeyedObjects renamed(Map<String, List<String>> renamed) {
        return new KeyedObjects(slots, readers, renamed);
    }

    RecordSlots<?> slots() {
        return slots;
    }

    /** From the object's start, or from within it where Jackson has taken a type id out. */
    Object read(JsonParser parser, ObjectReadContext context) {
        @Nullable Object[] values = new Object[readers.length];
        byte[] given = new byte[readers.length];
        int count = 0;
        boolean faulty = false;
        for (Key key = firstKey(parser); key != null; key = keyAfter(key, parser)) {
            int slot = key.slot;
            if (slot < 0 || key.rank < given[slot]) {
                parser.nextToken();
                parser.skipChildren();
                continue;
            }
            count += given[slot] == 0 ? 1 : 0;
            Object value = readValue(parser, context, key, key.rank == given[slot]);
            faulty |= value instanceof Fault;
            values[slot] = value;
            given[slot] = key.rank;
        }
        if (faulty || count < given.length) {
            check(values, given);
        }
        try {
            return slots.create(values, given);
        } catch (JacksonException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Mismatch(BadValue.refusal(e), e);
        }
    }

    /** Stands for a value that cannot be read, which does no harm if a later key outranks its own. */
    private record Fault(JacksonException cause) {}

    private @Nullable Object readValue(JsonParser parser, ObjectReadContext context, Key key, boolean twice) {
        TokenStreamContext level = parser.streamReadContext();
        parser.nextToken();
        try {
            if (twice) {
                throw new Mismatch("the field " + slots.list().get(key.slot).name() + " is given twice", null);
            }
            return readers[key.slot].read(parser, context);
        } catch (DatabindException e) {
            return fault(e, key, parser, level);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static Fault fault(DatabindException cause, Key key, JsonParser parser, TokenStreamContext level) {
        cause.prependPath(Object.class, key.name.getValue());
        if (key.rank == Names.EXACT) {
            throw cause;
        }
        for (boolean more = true; more && parser.streamReadContext() != level; ) {
            more = parser.nextToken() != null;
        }
        return new Fault(cause);
    }

    private void check(@Nullable Object[] values, byte[] given) {
        for (Object value : values) {
            if (value instanceof Fault fault) {
                throw fault.cause;
            }
        }
        List<String> missing = slots.missing(given);
        if (!missing.isEmpty()) {
            throw new Mismatch(
                    missing.stream().map(BadValue::shown).collect(Collectors.joining(" or ", "there is no key ", ""))
                            + "; if one may be left out, make its field an Optional, or say withMissingKeysAsNull()",
                    null);
        }
    }

    private @Nullable Key firstKey(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            return keyAfter(beforeFirst, parser);
        }
        if (token != JsonToken.PROPERTY_NAME && token != JsonToken.END_OBJECT) {
            throw Mismatch.expected("an object", parser);
        }
        return lookUp(beforeFirst, parser);
    }

    private @Nullable Key keyAfter(Key previous, JsonParser parser) {
        Key expected = previous.follower;
        if (expected == null) {
            parser.nextToken();
        } else if (parser.nextName(expected.name)) {
            return expected;
        }
        return lookUp(previous, parser);
    }

    private @Nullable Key lookUp(Key previous, JsonParser parser) {
        if (parser.currentToken() != JsonToken.PROPERTY_NAME) {
            return null;
        }
        String name = parser.currentName();
        Key key = keys.get(name);
        if (key == null) {
            Names.Match match = names.of(name);
            key = new Key(name, match.slot(), match.rank());
            if (keys.size() >= MOST_REMEMBERED_KEYS || name.length() > LONGEST_REMEMBERED_KEY) {
                return key;
            }
            keys.put(name, key);
        }
        previous.follower = key;
        return key;
    }
}
