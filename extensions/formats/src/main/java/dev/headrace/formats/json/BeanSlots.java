package dev.headrace.formats.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.headrace.formats.values.BadValue;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.formats.values.Slot;
import dev.headrace.serializers.binding.UserClasses;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedWithParams;
import tools.jackson.databind.introspect.BeanPropertyDefinition;

/** The properties that Jackson has found in a class, and its way to make one. */
final class BeanSlots implements RecordSlots<Object> {
    private static final Set<Class<?>> OPTIONALS =
            Set.of(Optional.class, OptionalInt.class, OptionalLong.class, OptionalDouble.class);

    private final SettableBeanProperty[] properties;
    private final @Nullable BeanPropertyDefinition[] definitions;
    private final ValueInstantiator maker;
    private final BeanDescription description;
    private final boolean allowsMissing;
    // Serves only for its settings, and to report faults.
    private final DeserializationContext context;
    private final List<Slot> slots = new ArrayList<>();
    private final SettableBeanProperty[] parameters;
    private final int[] slotOfParameter;
    private final int firstSetter;
    private final boolean inOrder;
    private final @Nullable Constructor<?> constructor;
    private volatile boolean @Nullable [] required;

    /** {@code all} starts with the creator's parameters. */
    BeanSlots(
            List<SettableBeanProperty> all,
            ValueInstantiator maker,
            BeanDescription description,
            boolean allowsMissing,
            DeserializationContext context) {
        this.maker = maker;
        this.description = description;
        this.allowsMissing = allowsMissing;
        this.context = context;
        properties = all.toArray(SettableBeanProperty[]::new);
        Map<String, BeanPropertyDefinition> byName = new HashMap<>();
        description.findProperties().forEach(definition -> byName.put(definition.getName(), definition));
        definitions =
                all.stream().map(property -> byName.get(property.getName())).toArray(BeanPropertyDefinition[]::new);
        boolean takesValues = maker.canCreateFromObjectWith();
        parameters = takesValues ? maker.getFromObjectArguments(context.getConfig()) : new SettableBeanProperty[0];
        slotOfParameter = new int[parameters.length];
        Arrays.fill(slotOfParameter, -1);
        for (SettableBeanProperty property : properties) {
            if (property.isCreatorProperty()) {
                slotOfParameter[property.getCreatorIndex()] = slots.size();
            }
            List<String> aliases = new ArrayList<>();
            property.findAliases(context.getConfig()).forEach(alias -> aliases.add(alias.getSimpleName()));
            aliases.addAll(keysOfGetters(definitions[slots.size()]));
            slots.add(CellParsers.slot(property, aliases, isHidden(definitions[slots.size()]), context));
        }
        firstSetter = (int)
                all.stream().filter(SettableBeanProperty::isCreatorProperty).count();
        inOrder = Arrays.equals(
                slotOfParameter, IntStream.range(0, properties.length).toArray());
        AnnotatedWithParams creator = takesValues ? maker.getWithArgsCreator() : maker.getDefaultCreator();
        constructor = creator != null && creator.getMember() instanceof Constructor<?> found ? found : null;
    }

    /** A field such as {@code isOpen} with no setter is written under its getter's name, so that name must fill it. */
    private List<String> keysOfGetters(@Nullable BeanPropertyDefinition filled) {
        List<String> keys = new ArrayList<>();
        for (BeanPropertyDefinition other : description.findProperties()) {
            if (filled != null
                    && other.hasGetter()
                    && !other.couldDeserialize()
                    && accessOf(other.getGetter()) != JsonProperty.Access.READ_ONLY) {
                Field field = UserClasses.returnedBy(other.getGetter().getAnnotated());
                if (field != null && !filled.hasGetter() && field.getName().equals(filled.getInternalName())) {
                    keys.add(other.getName());
                }
            }
        }
        return keys;
    }

    private JsonProperty.@Nullable Access accessOf(@Nullable AnnotatedMember member) {
        return member == null
                ? null
                : context.getAnnotationIntrospector().findPropertyAccess(context.getConfig(), member);
    }

    private static boolean isOptional(JavaType type) {
        return OPTIONALS.contains(type.getRawClass());
    }

    private static boolean isHidden(@Nullable BeanPropertyDefinition definition) {
        return definition != null
                && definition.hasField()
                && !definition.getField().isPublic()
                && !definition.isExplicitlyIncluded()
                && !definition.hasGetter()
                && !definition.hasSetter()
                && !definition.hasConstructorParameter();
    }

    @Override
    public List<Slot> list() {
        return slots;
    }

    /** An object is whole if it has the bean's properties, or else its fields, which is what the release wrote. */
    @Override
    public List<String> missing(byte[] given) {
        boolean[] needed = required();
        List<String> ofBean = List.of();
        List<String> ofFields = List.of();
        boolean anyVisible = false;
        boolean anyHidden = false;
        for (int i = 0; i < given.length; i++) {
            Slot slot = slots.get(i);
            anyVisible |= !slot.hidden();
            anyHidden |= slot.hidden() && given[i] != 0;
            if (given[i] == 0 && needed[i]) {
                BeanPropertyDefinition definition = definitions[i];
                boolean stored = i < firstSetter || (definition != null && definition.hasField());
                ofBean = slot.hidden() ? ofBean : with(ofBean, slot.name());
                ofFields = stored ? with(ofFields, slot.name()) : ofFields;
            }
        }
        return !anyVisible || (anyHidden && ofFields.isEmpty()) ? ofFields : ofBean;
    }

    private static List<String> with(List<String> names, String name) {
        List<String> more = names.isEmpty() ? new ArrayList<>() : names;
        more.add(name);
        return more;
    }

    private boolean[] required() {
        boolean[] known = required;
        if (known == null) {
            known = new boolean[properties.length];
            Set<String> initialized = constructor == null || firstSetter == properties.length
                    ? Set.of()
                    : UserClasses.initializedBy(constructor);
            for (int i = 0; i < known.length; i++) {
                known[i] = properties[i].isRequired() || !mayBeLeftOut(i, initialized);
            }
            required = known;
        }
        return known;
    }

    private boolean mayBeLeftOut(int slot, Set<String> initialized) {
        SettableBeanProperty property = properties[slot];
        BeanPropertyDefinition definition = definitions[slot];
        boolean primitive = property.getType().isPrimitive();
        JsonInclude.Include written = description
                .findPropertyInclusion(JsonInclude.Value.empty())
                .withOverrides(
                        definition == null || definition.getAccessor() == null ? null : definition.findInclusion())
                .getValueInclusion();
        boolean writerOmits = written == JsonInclude.Include.NON_DEFAULT
                || (!primitive && written != JsonInclude.Include.ALWAYS && written != JsonInclude.Include.USE_DEFAULTS);
        if (writerOmits || isNeverGiven(property) || isOptional(property.getType())) {
            return true;
        }
        if (slot < firstSetter) {
            return allowsMissing && !primitive;
        }
        return allowsMissing || definition == null || hasDefault(definition, initialized);
    }

    /** Jackson does not write the one, and takes the other out of the object as the tag of its subtype. */
    private boolean isNeverGiven(SettableBeanProperty property) {
        JsonTypeInfo.Value tag = context.getAnnotationIntrospector()
                .findPolymorphicTypeInfo(context.getConfig(), description.getClassInfo());
        return accessOf(property.getMember()) == JsonProperty.Access.WRITE_ONLY
                || (tag != null && !tag.getIdVisible() && property.getName().equals(tag.getPropertyName()));
    }

    private boolean hasDefault(BeanPropertyDefinition definition, Set<String> initialized) {
        AnnotatedMember accessor = definition.getAccessor();
        if (accessor == null
                || (definition.hasField()
                        && initialized.contains(definition.getField().getName()))) {
            return true;
        }
        accessor.fixAccess(true);
        try {
            return parameters.length == 0
                    && !Objects.equals(
                            accessor.getValue(maker.createUsingDefault(context)), zeroOf(accessor.getRawType()));
        } catch (IllegalArgumentException getterNeedsValues) {
            return false;
        }
    }

    private static @Nullable Object zeroOf(Class<?> type) {
        return Array.get(Array.newInstance(type, 1), 0);
    }

    @Override
    public Object create(@Nullable Object[] values, byte[] given) {
        @Nullable Object[] arguments = inOrder ? values : new Object[parameters.length];
        for (int i = 0; i < arguments.length; i++) {
            int slot = slotOfParameter[i];
            arguments[i] = slot >= 0 && given[slot] != 0 ? values[slot] : absent(parameters[i]);
        }
        Object bean = construct(arguments);
        for (int slot = firstSetter; slot < properties.length; slot++) {
            if (given[slot] != 0) {
                properties[slot].set(context, bean, values[slot]);
            } else if (isOptional(properties[slot].getType())) {
                fillIfNull(bean, slot);
            }
        }
        return bean;
    }

    private @Nullable Object absent(SettableBeanProperty property) {
        return property.getType().isPrimitive()
                ? zeroOf(property.getType().getRawClass())
                : property.getNullValueProvider().getAbsentValue(context);
    }

    private void fillIfNull(Object bean, int slot) {
        BeanPropertyDefinition definition = definitions[slot];
        if (definition != null && definition.hasField()) {
            definition.getField().fixAccess(true);
            if (definition.getField().getValue(bean) == null) {
                properties[slot].set(
                        context, bean, properties[slot].getValueDeserializer().getNullValue(context));
            }
        }
    }

    /** Jackson's own call of a constructor takes longer than reading a small record. */
    private Object construct(@Nullable Object[] arguments) {
        if (constructor == null) {
            return parameters.length == 0
                    ? maker.createUsingDefault(context)
                    : maker.createFromObjectWith(context, arguments);
        }
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            if (e.getTargetException() instanceof Error error) {
                throw error;
            }
            throw new IllegalArgumentException(BadValue.refusal(e.getTargetException()), e.getTargetException());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Jackson has chosen " + constructor + ", which cannot be called.", e);
        }
    }
}
