package dev.headrace.formats.json;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.headrace.formats.values.Annotations;
import dev.headrace.serializers.binding.UserClasses;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedField;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.introspect.PotentialCreator;
import tools.jackson.databind.introspect.VisibilityChecker;

/** Shows Jackson 3 the annotations of other copies of Jackson, and the POJOs that are no beans. */
@SuppressWarnings("serial") // A mapper is made where it runs.
final class Introspector extends JacksonAnnotationIntrospector {
    private static final Set<Class<?>> NOT_FOR_TABLES =
            Set.of(JsonInclude.class, JsonTypeInfo.class, JsonRawValue.class);

    private final JavaTypes types;
    private final Medium medium;

    Introspector(JavaTypes types, Medium medium) {
        this.types = types;
        this.medium = medium;
    }

    @Override
    protected <A extends Annotation> @Nullable A _findAnnotation(Annotated element, Class<A> wanted) {
        A found = ofAnyJackson(element, wanted);
        return found != null && medium == Medium.TABLE && shapesObject(found) ? null : found;
    }

    /** A row has every column, in its place, and no tag. */
    private static boolean shapesObject(Annotation annotation) {
        return NOT_FOR_TABLES.contains(annotation.annotationType())
                || (annotation instanceof JsonFormat format && format.shape() == JsonFormat.Shape.ARRAY);
    }

    private static <A extends Annotation> @Nullable A ofAnyJackson(Annotated element, Class<A> wanted) {
        A own = element.getAnnotation(wanted);
        if (own == null) {
            for (var all = element.annotations().iterator(); all.hasNext(); ) {
                Annotation other = all.next();
                if (other.annotationType().getSimpleName().equals(wanted.getSimpleName())
                        && Annotations.isJacksons(other)) {
                    return OtherJackson.translated(other, wanted);
                }
            }
        }
        return own;
    }

    @Override
    protected boolean _hasAnnotation(Annotated element, Class<? extends Annotation> wanted) {
        return _findAnnotation(element, wanted) != null;
    }

    @Override
    protected boolean _hasOneOf(Annotated element, Class<? extends Annotation>[] wanted) {
        return element.annotations().findAny().isPresent()
                && Arrays.stream(wanted).anyMatch(one -> _hasAnnotation(element, one));
    }

    @Override
    public boolean isAnnotationBundle(Annotation annotation) {
        return super.isAnnotationBundle(annotation) || Annotations.isBundle(annotation);
    }

    @Override
    public String[] findEnumValues(MapperConfig<?> config, AnnotatedClass type, Enum<?>[] constants, String[] names) {
        for (int i = 0; i < constants.length; i++) {
            JsonProperty property = onConstant(type, constants[i], JsonProperty.class);
            names[i] = property == null ? names[i] : property.value();
        }
        return names;
    }

    @Override
    public void findEnumAliases(MapperConfig<?> config, AnnotatedClass type, Enum<?>[] constants, String[][] aliases) {
        for (int i = 0; i < constants.length; i++) {
            JsonAlias alias = onConstant(type, constants[i], JsonAlias.class);
            aliases[i] = alias == null ? aliases[i] : alias.value();
        }
    }

    private <A extends Annotation> @Nullable A onConstant(AnnotatedClass type, Enum<?> constant, Class<A> wanted) {
        for (AnnotatedField field : type.fields()) {
            if (field.getName().equals(constant.name())) {
                return _findAnnotation(field, wanted);
            }
        }
        return null;
    }

    /**
     * A POJO is read into its fields too, since the release wrote them all. It is written by Jackson's rules, but if those
     * find nothing in it, its fields that are not private stand in.
     */
    @Override
    public VisibilityChecker findAutoDetectVisibility(
            MapperConfig<?> config, AnnotatedClass type, VisibilityChecker checker) {
        Class<?> raw = type.getRawType();
        UserClasses.share(raw, ObjectMapper.class.getModule());
        VisibilityChecker wider = checker;
        if (pojoOf(raw) != null) {
            if (config instanceof DeserializationConfig) {
                wider = Annotations.within(raw).stream().allMatch(Annotations::wasReleased)
                        ? checker.withFieldVisibility(Visibility.ANY)
                        : checker;
            } else if (!hasPublicProperty(raw)) {
                wider = checker.withFieldVisibility(Visibility.NON_PRIVATE);
            }
        }
        return super.findAutoDetectVisibility(config, type, wider);
    }

    private static boolean hasPublicProperty(Class<?> type) {
        return Arrays.stream(type.getFields()).anyMatch(field -> !Modifier.isStatic(field.getModifiers()))
                || Arrays.stream(type.getMethods())
                        .anyMatch(method -> method.getName().matches("(get|is).+")
                                && method.getParameterCount() == 0
                                && !Modifier.isStatic(method.getModifiers())
                                && method.getDeclaringClass() != Object.class);
    }

    private static @Nullable PojoTypeInfo<?> pojoOf(Class<?> type) {
        return !type.isRecord()
                        && !Annotations.belongsToJdk(type)
                        && TypeInformation.of(type) instanceof PojoTypeInfo<?> pojo
                ? pojo
                : null;
    }

    /** A POJO may have only a constructor that takes its fields. */
    @Override
    public @Nullable PotentialCreator findPreferredCreator(
            MapperConfig<?> config,
            AnnotatedClass type,
            List<PotentialCreator> constructors,
            List<PotentialCreator> factories,
            Optional<PotentialCreator> takingNothing) {
        PojoTypeInfo<?> pojo =
                takingNothing.isEmpty() && config instanceof DeserializationConfig ? pojoOf(type.getRawType()) : null;
        return constructors.stream()
                .filter(one -> pojo != null && one.creator().getMember().equals(pojo.getConstructor()))
                .findFirst()
                .orElse(null);
    }

    @Override
    public @Nullable String findImplicitPropertyName(MapperConfig<?> config, AnnotatedMember member) {
        if (member instanceof AnnotatedParameter parameter && config instanceof DeserializationConfig) {
            Executable owner = (Executable) parameter.getOwner().getMember();
            Parameter declared = owner.getParameters()[parameter.getIndex()];
            if (declared.isNamePresent() && _hasAnnotation(parameter.getOwner(), JsonCreator.class)) {
                return declared.getName();
            }
            PojoTypeInfo<?> pojo = pojoOf(owner.getDeclaringClass());
            if (pojo != null && owner.equals(pojo.getConstructor()) && !_hasAnnotation(member, JsonProperty.class)) {
                return UserClasses.takenByConstructor(pojo).get(parameter.getIndex());
            }
        }
        return super.findImplicitPropertyName(config, member);
    }

    @Override
    public JavaType refineDeserializationType(MapperConfig<?> config, Annotated element, JavaType declared) {
        return super.refineDeserializationType(config, element, statedFor(config, element, declared));
    }

    @Override
    public JavaType refineSerializationType(MapperConfig<?> config, Annotated element, JavaType declared) {
        return super.refineSerializationType(config, element, statedFor(config, element, declared));
    }

    private JavaType statedFor(MapperConfig<?> config, Annotated element, JavaType declared) {
        for (Map.Entry<Field, Type> stated : types.stated().entrySet()) {
            Field field = stated.getKey();
            if (element instanceof AnnotatedMember member
                    && member.getDeclaringClass() == field.getDeclaringClass()
                    && declared.hasRawClass(field.getType())
                    && member.getName().matches("(?i)([gs]et)?\\Q" + field.getName() + "\\E")) {
                return config.getTypeFactory().constructType(stated.getValue());
            }
        }
        return declared;
    }
}
