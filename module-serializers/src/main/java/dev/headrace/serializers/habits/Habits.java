package dev.headrace.serializers.habits;

import dev.headrace.serializers.bytecode.PerClass;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.tuple.Tuple;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a class does beyond holding its fields, and so what it takes to get an instance back as it was. Generated
 * serializers, migrations and the fallback all rebuild objects through it.
 *
 * <p><b>Thread:</b> any number at once.
 */
public final class Habits {
    public static final Habits NONE = new Habits(Object.class);

    private static final PerClass<Habits> BY_CLASS = new PerClass<>() {
        @Override
        protected Habits compute(Class<?> type) {
            return new Habits(type);
        }
    };

    private final Class<?> type;
    private final List<Field> storedFields = new ArrayList<>();
    private final @Nullable Constants constants;
    private final boolean equalsItsConstants;
    private final @Nullable SerialHooks hooks;
    private final @Nullable CachedHash hash;
    private final @Nullable Transients transients;

    private Habits(Class<?> type) {
        this.type = type;
        List<Field> fields = Reflection.instanceFields(type);
        for (Field field : fields) {
            if (!Reflection.isTransient(field)) {
                storedFields.add(field);
            }
        }
        boolean hasTransient = storedFields.size() < fields.size();
        boolean own = type != Object.class;
        Constants kept = own && !type.isRecord() ? Constants.of(type, fields) : null;
        SerialHooks declared =
                own && Serializable.class.isAssignableFrom(type) ? SerialHooks.of(type, hasTransient) : null;
        // A message's default instance and its proxy are no concern of the fields that release 1 stored.
        boolean encoded = (kept != null || declared != null) && EncodedTypeInfo.isEncoded(type);
        constants = encoded ? null : kept;
        hooks = encoded ? null : declared;
        equalsItsConstants = constants != null && overridesEquals(type) && Constants.areFinal(storedFields);
        hash = own && !type.isRecord() && overridesEquals(type) ? CachedHash.of(type, fields) : null;
        transients = hasTransient ? Transients.of(type, fields, hash) : null;
    }

    public static Habits of(Class<?> type) {
        boolean plain = Reflection.isInJdk(type)
                || type.isArray()
                || type.isEnum()
                || type.isHidden()
                || Modifier.isAbstract(type.getModifiers())
                || type.getSuperclass() == Tuple.class;
        return plain ? NONE : BY_CLASS.get(type);
    }

    static boolean overridesEquals(Class<?> type) {
        try {
            return type.getMethod("equals", Object.class).getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException e) {
            return false;
        }
    }

    public @Nullable Constants constants() {
        return constants;
    }

    public @Nullable CachedHash cachedHash() {
        return hash;
    }

    /** Whether a value may be written as a constant's name or as its stand-in, and not by its fields. */
    public boolean hasOtherForms() {
        return constants != null || (hooks != null && hooks.replaces());
    }

    public @Nullable String constantName(Object value) {
        String name = constants == null ? null : constants.nameOf(value);
        // Equal values must have equal bytes, and a library may have made this one by reflection.
        return name == null && constants != null && equalsItsConstants && value.getClass() == type
                ? constants.nameOf(constants.recognize(value, storedFields))
                : name;
    }

    /** Throws {@link InvalidTypesException} if there is none. */
    public Object constant(String name) {
        if (constants == null) {
            throw Constants.missing(type, name);
        }
        return constants.named(name);
    }

    /** What to write in the value's place, which becomes the value again when it is read; or null. */
    public @Nullable Object standInFor(Object value) {
        return hooks == null ? null : hooks.standInFor(value);
    }

    /** Whether reading may give another object than the one that was filled. */
    public boolean resolves() {
        return hooks != null && hooks.resolves();
    }

    /** The transient fields that are stored all the same, since nothing else could bring them back. */
    public List<Field> carried() {
        return transients == null ? List.of() : transients.carried();
    }

    /** Whether instances with equal fields may differ in their bytes: by a carried field, a hash or a constant's name. */
    public boolean storesMoreThanItsValue() {
        Field eager = hash == null ? null : hash.eagerField();
        return (transients != null && transients.carriesArguments())
                || (constants != null && !equalsItsConstants && overridesEquals(type))
                || (eager != null
                        && (!Reflection.isTransient(eager) || carried().contains(eager)));
    }

    /** Whether its transient fields call for the constructor that takes its fields. */
    public boolean needsConstructor() {
        return transients != null && transients.needConstructor();
    }

    /** Whether a transient field would be wrong if that constructor changed its arguments once more. */
    public boolean needsSettledArguments() {
        return transients != null && transients.needSettledArguments();
    }

    /** Whether {@link #finish} or {@link #finishBlank} does anything. */
    public boolean finishes(boolean blank) {
        return hash != null || (hooks != null && hooks.finishes()) || (blank && transients != null);
    }

    /** Completes an instance that a constructor made, once its fields are set. The result may be another object. */
    public Object finish(Object instance) {
        refresh(instance);
        return hooks == null ? instance : hooks.finish(instance);
    }

    /** As {@link #finish}, for an instance that no constructor has seen. */
    public Object finishBlank(Object instance) {
        return finishBlank(instance, List.of());
    }

    /** The same, where the carried fields in {@code missing} were not stored. */
    public Object finishBlank(Object instance, Collection<Field> missing) {
        if (transients != null) {
            transients.fill(instance, missing);
        }
        return finish(instance);
    }

    /** Drops a hash that the instance brought from another JVM. */
    public void refresh(Object instance) {
        if (hash != null) {
            hash.refresh(instance);
        }
    }

    /** For an instance that was stored by its fields before constants had names: the constant that it was, or itself. */
    public Object recognize(Object instance) {
        return constants == null || instance.getClass() != type || constants.nameOf(instance) != null
                ? instance
                : constants.recognize(instance, storedFields);
    }
}
