package dev.headrace.formats.json;

import dev.headrace.formats.values.Annotations;
import dev.headrace.formats.values.BadValue;
import dev.headrace.formats.values.Kind;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.ValueReader;
import dev.headrace.serializers.binding.UserClasses;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.bean.BeanDeserializer;
import tools.jackson.databind.deser.impl.SetterlessProperty;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.type.ArrayType;
import tools.jackson.databind.type.MapType;

/** Wraps Jackson's deserializers, so that keys and values may be spelled as in CSV, and none is lost or rounded unseen. */
@SuppressWarnings("serial") // A mapper is made where it runs.
final class Tolerance extends ValueDeserializerModifier {
    private final ReadRules rules;
    private volatile boolean objectIds;

    Tolerance(ReadRules rules) {
        this.rules = rules;
    }

    /** Whether any class met so far has {@code @JsonIdentityInfo}. */
    boolean hasObjectIds() {
        return objectIds;
    }

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier description, ValueDeserializer<?> standard) {
        if (Annotations.has(description.getBeanClass(), "JsonIdentityInfo")) {
            objectIds = true;
        }
        return standard.getClass() == BeanDeserializer.class
                ? new KeyedBean(standard, description.get(), rules)
                : ofKind(description.getBeanClass(), standard);
    }

    /** Jackson fills any container that has only a getter. That is needless or harmful unless it is a field that no key fills. */
    @Override
    public BeanDeserializerBuilder updateBuilder(
            DeserializationConfig config, BeanDescription.Supplier description, BeanDeserializerBuilder builder) {
        List<SettableBeanProperty> properties = new ArrayList<>();
        builder.getProperties().forEachRemaining(properties::add);
        for (SettableBeanProperty property : properties) {
            if (property instanceof SetterlessProperty
                    && property.getMetadata().getMergeInfo() == null
                    && !isOnlyWayToField(property, builder)) {
                builder.removeProperty(property.getFullName());
                builder.addIgnorable(property.getName());
            }
        }
        return builder;
    }

    private static boolean isOnlyWayToField(SettableBeanProperty property, BeanDeserializerBuilder builder) {
        Field field = UserClasses.returnedBy((Method) property.getMember().getMember());
        return field != null && !builder.hasProperty(PropertyName.construct(field.getName()));
    }

    @Override
    public ValueDeserializer<?> modifyEnumDeserializer(
            DeserializationConfig config,
            JavaType type,
            BeanDescription.Supplier description,
            ValueDeserializer<?> standard) {
        return ofKind(type.getRawClass(), standard);
    }

    @Override
    public ValueDeserializer<?> modifyArrayDeserializer(
            DeserializationConfig config,
            ArrayType type,
            BeanDescription.Supplier description,
            ValueDeserializer<?> standard) {
        Class<?> element = type.getContentType().getRawClass();
        return element.isPrimitive() && element != byte.class
                ? new Primitives(standard)
                : ofKind(type.getRawClass(), standard);
    }

    @Override
    public ValueDeserializer<?> modifyMapDeserializer(
            DeserializationConfig config,
            MapType type,
            BeanDescription.Supplier description,
            ValueDeserializer<?> standard) {
        return type.hasRawClass(LinkedHashMap.class) ? new Maps(standard) : standard;
    }

    private ValueDeserializer<?> ofKind(Class<?> type, ValueDeserializer<?> standard) {
        Kind kind = Kind.of(type);
        return kind == null
                ? standard
                : new TolerantValue(standard, new Scalar(type, rules.spelling()), !Annotations.isPlainValue(type));
    }

    @Override
    public KeyDeserializer modifyKeyDeserializer(
            DeserializationConfig config, JavaType type, KeyDeserializer standard) {
        Class<?> raw = type.getRawClass();
        boolean spelled = raw != String.class && Kind.of(raw) != null;
        return new MapKeys(
                standard, spelled ? new ValueReader(raw, rules.spelling()) : null, Annotations.isPlainValue(raw));
    }

    /** Only a map that Jackson is given to fill is the parser's current value, where {@link MapKeys} looks for it. */
    private static final class Maps extends DelegatingDeserializer {
        Maps(ValueDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
            return new Maps(standard);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            return parser.isExpectedStartObjectToken()
                    ? deserialize(parser, context, new LinkedHashMap<>())
                    : _delegatee.deserialize(parser, context);
        }
    }

    private static final class MapKeys extends KeyDeserializer {
        private final KeyDeserializer standard;
        private final @Nullable ValueReader spelled;
        private final boolean plain;

        MapKeys(KeyDeserializer standard, @Nullable ValueReader spelled, boolean plain) {
            this.standard = standard;
            this.spelled = spelled;
            this.plain = plain;
        }

        @Override
        public @Nullable Object deserializeKey(String name, DeserializationContext context) {
            try {
                Object key = read(name, context);
                JsonParser parser = context.getParser();
                if (parser != null
                        && parser.hasToken(JsonToken.PROPERTY_NAME)
                        && parser.currentValue() instanceof Map<?, ?> map
                        && map.containsKey(key)) {
                    throw new BadValue("is given twice");
                }
                return key;
            } catch (BadValue e) {
                throw new Mismatch("the key " + e.getMessage(), null).prependPath(Map.class, name);
            }
        }

        private @Nullable Object read(String name, DeserializationContext context) {
            try {
                return spelled != null && plain ? spelled.read(name) : standard.deserializeKey(name, context);
            } catch (DatabindException e) {
                if (spelled == null) {
                    throw e;
                }
                return spelled.read(name);
            }
        }
    }

    /** Jackson reads the elements of a primitive array by itself, and would cut 1.5 down to 1. */
    private static final class Primitives extends DelegatingDeserializer {
        Primitives(ValueDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
            return new Primitives(standard);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            if (!parser.isExpectedStartArrayToken()) {
                return _delegatee.deserialize(parser, context);
            }
            Class<?> type = handledType().getComponentType();
            ValueDeserializer<Object> reader = context.findRootValueDeserializer(context.constructType(type));
            List<Object> elements = new ArrayList<>();
            try {
                for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
                    elements.add(
                            token == JsonToken.VALUE_NULL
                                    ? reader.getNullValue(context)
                                    : reader.deserialize(parser, context));
                }
            } catch (DatabindException e) {
                throw e.prependPath(handledType(), elements.size());
            }
            Object array = Array.newInstance(type, elements.size());
            for (int i = 0; i < elements.size(); i++) {
                Array.set(array, i, elements.get(i));
            }
            return array;
        }
    }

    /** Says in the input's terms what Jackson says in those of its tokens. */
    static final class Wording extends DeserializationProblemHandler {
        @Override
        public Object handleUnexpectedToken(
                DeserializationContext context, JavaType wanted, JsonToken token, JsonParser parser, String message) {
            if (token == null || !(token.isStructStart() || token.isScalarValue()) || message != null) {
                return NOT_HANDLED;
            }
            boolean list = wanted.isArrayType() || wanted.isCollectionLikeType();
            throw Mismatch.expected(
                    list
                            ? "an array"
                            : wanted.isMapLikeType()
                                    ? "an object"
                                    : "a " + wanted.getRawClass().getSimpleName(),
                    parser);
        }
    }
}
