package dev.headrace.files.json;

import dev.headrace.files.values.BadValue;
import dev.headrace.files.values.Kind;
import dev.headrace.files.values.ValueReader;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Optionals, collections, arrays and maps. */
final class ContainerCodecs {
    private ContainerCodecs() {}

    static final class OfOptional extends JsonCodec {
        private final JsonCodec content;

        OfOptional(JsonCodec content) {
            this.content = content;
        }

        @Override
        Object absent() {
            return Optional.empty();
        }

        @Override
        Object readPresent(JsonParser parser, JsonToken token) {
            return Optional.ofNullable(content.readPresent(parser, token));
        }

        @Override
        void writePresent(JsonGenerator out, Object value) {
            content.write(out, ((Optional<?>) value).orElse(null));
        }
    }

    static final class OfCollection extends JsonCodec {
        private final JsonCodec element;
        private final Supplier<Collection<@Nullable Object>> empty;

        OfCollection(JsonCodec element, Supplier<Collection<@Nullable Object>> empty) {
            this.element = element;
            this.empty = empty;
        }

        @Override
        Collection<@Nullable Object> readPresent(JsonParser parser, JsonToken token) {
            if (token != JsonToken.START_ARRAY) {
                throw Mismatch.expected("an array", parser);
            }
            Collection<@Nullable Object> elements = empty.get();
            int index = 0;
            try {
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    elements.add(element.read(parser, next));
                    index++;
                }
            } catch (Mismatch e) {
                throw e.at(index);
            }
            return elements;
        }

        @Override
        void writePresent(JsonGenerator out, Object value) {
            out.writeStartArray();
            for (Object item : (Collection<?>) value) {
                element.write(out, item);
            }
            out.writeEndArray();
        }
    }

    static final class OfArray extends JsonCodec {
        private final Class<?> component;
        private final OfCollection list;

        OfArray(Class<?> component, JsonCodec element) {
            this.component = component;
            list = new OfCollection(element, ArrayList::new);
        }

        @Override
        Object readPresent(JsonParser parser, JsonToken token) {
            Collection<@Nullable Object> elements = list.readPresent(parser, token);
            Object array = Array.newInstance(component, elements.size());
            int index = 0;
            for (Object element : elements) {
                if (element == null && component.isPrimitive()) {
                    throw new Mismatch("an array of " + component + " cannot hold null", null).at(index);
                }
                Array.set(array, index++, element);
            }
            return array;
        }

        @Override
        void writePresent(JsonGenerator out, Object value) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (int i = 0; i < Array.getLength(value); i++) {
                elements.add(Array.get(value, i));
            }
            list.writePresent(out, elements);
        }
    }

    static final class OfMap extends JsonCodec {
        private final Kind keyKind;
        private final ValueReader keys;
        private final JsonCodec values;

        OfMap(Kind keyKind, ValueReader keys, JsonCodec values) {
            this.keyKind = keyKind;
            this.keys = keys;
            this.values = values;
        }

        @Override
        Object readPresent(JsonParser parser, JsonToken token) {
            if (token != JsonToken.START_OBJECT) {
                throw Mismatch.expected("an object", parser);
            }
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                try {
                    Object key = keyKind == Kind.STRING ? name : keys.read(name.toCharArray(), 0, name.length());
                    if (map.containsKey(key)) {
                        throw new BadValue("is given twice");
                    }
                    map.put(key, values.read(parser, parser.nextToken()));
                } catch (BadValue e) {
                    throw new Mismatch("the key " + e.getMessage(), null).under(name);
                } catch (Mismatch e) {
                    throw e.under(name);
                }
            }
            return map;
        }

        @Override
        void writePresent(JsonGenerator out, Object value) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                if (entry.getKey() == null) {
                    throw new IllegalArgumentException("JSON cannot hold a map with a null key.");
                }
                out.writeName(keyKind.format(entry.getKey()));
                values.write(out, entry.getValue());
            }
            out.writeEndObject();
        }
    }
}
