package dev.headrace.formats.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.Row;
import dev.headrace.types.tuple.Tuple;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AccessorNamingStrategy;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.DefaultAccessorNamingStrategy;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleDeserializers;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.module.SimpleSerializers;
import tools.jackson.databind.ser.ValueSerializerModifier;

/** The mapper of a user who gives none: Jackson 3, with the rules for beans that Flink's Jackson 2 has. */
@SuppressWarnings("serial") // A mapper is made where it runs.
final class DefaultMapper {
    private DefaultMapper() {}

    static JsonMapper forReading(JavaTypes types, ReadRules rules, Tolerance tolerance, Medium medium) {
        checkAnnotations();
        SimpleModule module = new SimpleModule("headrace")
                .setDeserializerModifier(tolerance)
                .addAbstractTypeMapping(Set.class, LinkedHashSet.class)
                .setDeserializers(new SimpleDeserializers() {
                    @Override
                    public @Nullable ValueDeserializer<?> findBeanDeserializer(
                            JavaType type, DeserializationConfig config, BeanDescription.Supplier description) {
                        return type.hasRawClass(Row.class) ? RowBinding.reader(type, types, rules) : null;
                    }
                });
        return builder(JsonRecords.SYNTAX, types, medium)
                .addModule(module)
                .addHandler(new Tolerance.Wording())
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .enable(MapperFeature.USE_GETTERS_AS_SETTERS)
                .build();
    }

    static JsonMapper forWriting(JavaTypes types, Medium medium) {
        checkAnnotations();
        // Surrogates are escaped one by one, so that half a pair survives too.
        JsonFactory syntax = JsonFactory.builder()
                .rootValueSeparator("")
                .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .build();
        SimpleModule module = new SimpleModule("headrace")
                .setMixInAnnotation(Tuple.class, OnlyFields.class)
                .setSerializerModifier(new ValueSerializerModifier() {
                    @Override
                    public ValueSerializer<?> modifySerializer(
                            SerializationConfig config,
                            BeanDescription.Supplier description,
                            ValueSerializer<?> standard) {
                        return JsonTimes.serializer(standard, description.getBeanClass(), medium == Medium.MESSAGE);
                    }

                    @Override
                    public ValueSerializer<?> modifyKeySerializer(
                            SerializationConfig config,
                            JavaType type,
                            BeanDescription.Supplier description,
                            ValueSerializer<?> standard) {
                        return JsonTimes.keySerializer(standard, type.getRawClass(), medium == Medium.MESSAGE);
                    }
                })
                .setSerializers(new SimpleSerializers() {
                    @Override
                    public @Nullable ValueSerializer<?> findSerializer(
                            SerializationConfig config,
                            JavaType type,
                            BeanDescription.Supplier description,
                            JsonFormat.Value format) {
                        return type.hasRawClass(Row.class) ? RowBinding.writer(type, types) : null;
                    }
                });
        return builder(syntax, types, medium)
                .addModule(module)
                .disable(DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS, DateTimeFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .build();
    }

    /** Both Jacksons share one jar of annotations, and a build that has Jackson 2 may well choose an old one. */
    private static void checkAnnotations() {
        try {
            Class.forName("com.fasterxml.jackson.annotation.JsonApplyView", false, JsonMapper.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new InvalidTypesException(
                    "Jackson 3 needs com.fasterxml.jackson.core:jackson-annotations 2.22 or later, and the application has"
                            + " an older one. Declare that version, which serves Jackson 2 as well.",
                    e);
        }
    }

    private static JsonMapper.Builder builder(JsonFactory syntax, JavaTypes types, Medium medium) {
        return JsonMapper.builder(syntax)
                .configureForJackson2()
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .annotationIntrospector(new Introspector(types, medium))
                .accessorNaming(new Jackson2Names());
    }

    @JsonIgnoreProperties("arity")
    private interface OnlyFields {}

    /** Jackson 2 lowers all capitals at the start of a name, so that {@code getURL} gives {@code url}. */
    private static final class Jackson2Names extends DefaultAccessorNamingStrategy.Provider {
        @Override
        public AccessorNamingStrategy forPOJO(MapperConfig<?> config, AnnotatedClass type) {
            return new DefaultAccessorNamingStrategy(config, type, "set", "get", "is", null) {
                @Override
                protected @Nullable String stdManglePropertyName(String method, int prefix) {
                    char[] name = method.substring(prefix).toCharArray();
                    for (int i = 0; i < name.length && Character.isUpperCase(name[i]); i++) {
                        name[i] = Character.toLowerCase(name[i]);
                    }
                    return name.length == 0 ? null : new String(name);
                }
            };
        }
    }
}
