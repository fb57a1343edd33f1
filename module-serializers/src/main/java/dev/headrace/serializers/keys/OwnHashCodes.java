package dev.headrace.serializers.keys;

import dev.headrace.serializers.habits.CachedHash;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.serializers.schema.Release1;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.PojoField;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.tuple.Tuple;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Keys that bring their own {@code equals}: decides whether their {@code hashCode} can be trusted across JVMs. */
final class OwnHashCodes {
    private static final Set<String> STABLE_IN_JDK = Set.of(
            "java.net.URI",
            "java.util.Locale",
            "java.util.BitSet",
            "java.io.File",
            "java.net.InetAddress",
            "java.net.Inet4Address",
            "java.net.Inet6Address");

    private static final Set<String> JODA_VALUES = Set.of(
            "DateTime", "LocalDate", "LocalTime", "LocalDateTime", "YearMonth", "MonthDay", "Interval", "Period");

    private OwnHashCodes() {}

    static KeyEquivalence<Object> equivalence(TypeInformation<?> type, String path) {
        Class<?> owner = type.getTypeClass();
        if (!definesEquality(owner)) {
            throw refusal(path, owner.getName() + " has no equals and hashCode. Override both, or use a record");
        }
        if ((Collection.class.isAssignableFrom(owner) || Map.class.isAssignableFrom(owner))
                && equalsIsFrom(owner).getClassLoader() == null) {
            return new RuntimeEquivalence();
        }
        if (isStable(type, new HashSet<>())) {
            return new OwnEquivalence();
        }
        CachedHash cached = Habits.of(owner).cachedHash();
        List<Field> used = cached == null ? HashCodeReader.plainlyHashedFields(owner) : null;
        if (used == null) {
            EqualsReader.Compared compared = EqualsReader.of(owner);
            if (compared.nothingElse()) {
                return new ComparedFieldsEquivalence(compared.fields());
            }
            throw refusal(
                    path,
                    "the hashCode of " + owner.getName()
                            + " may differ between JVMs, as that of an enum, an array or an Object does."
                            + " Compute it from whole fields only, as with Objects.hash, compare only whole fields in equals, or use a record without its own equals");
        }
        if (HashCodeReader.usesIdentity(owner)) {
            return new HashedFieldsEquivalence(used);
        }
        for (Field field : used) {
            if (!isStable(TypeExtractor.createTypeInfo(field.getGenericType()), new HashSet<>())) {
                return new HashedFieldsEquivalence(used);
            }
        }
        return new OwnEquivalence();
    }

    /** The class that declares the {@code equals} that this one uses. */
    static Class<?> equalsIsFrom(Class<?> type) {
        try {
            return type.getMethod("equals", Object.class).getDeclaringClass();
        } catch (NoSuchMethodException e) {
            return Object.class;
        }
    }

    /** The methods that the compiler gives a record are final, and compare field by field as ours do. */
    static boolean definesEquality(Class<?> type) {
        try {
            Method equals = type.getMethod("equals", Object.class);
            if (equals.getDeclaringClass() == Object.class
                    || (type.isRecord() && Modifier.isFinal(equals.getModifiers()))) {
                return false;
            }
            if (type.getMethod("hashCode").getDeclaringClass() == Object.class) {
                throw refusal(type.getName(), "it overrides equals but not hashCode. Override both");
            }
            return true;
        } catch (NoSuchMethodException e) {
            // Only an interface lacks them.
            return false;
        }
    }

    /** Whether a {@code hashCode} of the type, whichever fields it uses, cannot depend on the identity of an object. */
    private static boolean isStable(TypeInformation<?> declared, Set<TypeInformation<?>> seen) {
        // A key's hash decides where its state is stored, so what release 1 trusted must stay trusted.
        TypeInformation<?> type = Release1.describe(declared);
        Class<?> owner = type.getTypeClass();
        if (type.isBasicType() || STABLE_IN_JDK.contains(owner.getName()) || isJodaValue(owner) || !seen.add(type)) {
            return true;
        }
        List<TypeInformation<?>> parts = new ArrayList<>();
        switch (Schemas.kindOf(type)) {
            case COLLECTION, MAP, OPTIONAL, TUPLE, ROW -> {
                if (Queue.class.isAssignableFrom(owner) || owner == Collection.class) {
                    return false;
                }
                parts.addAll(type.getTypeArguments());
            }
            case SEALED -> parts.addAll(((SealedTypeInfo<?>) type).getSubtypes());
            case POJO, FALLBACK, CUSTOM -> {
                if ((!owner.isRecord() && (!definesEquality(owner) || extendsJdkClass(owner)))
                        || HashCodeReader.usesIdentity(owner)
                        || cachesHashOfClass(owner)) {
                    return false;
                }
                for (PojoField field : type instanceof PojoTypeInfo<?> pojo
                        ? pojo.getFields()
                        : new GenericTypeInfo<>(owner).getFields()) {
                    parts.add(field.getTypeInformation());
                }
            }
            default -> {
                return false;
            }
        }
        return parts.stream().allMatch(part -> isStable(part, seen));
    }

    /** These hash their milliseconds and the names of their calendar and zone, in code that no reader here follows. */
    private static boolean isJodaValue(Class<?> type) {
        return type.getPackageName().equals("org.joda.time") && JODA_VALUES.contains(type.getSimpleName());
    }

    private static boolean cachesHashOfClass(Class<?> type) {
        CachedHash hash = Habits.of(type).cachedHash();
        return hash != null && hash.eagerUsesClass();
    }

    /** Whether its {@code equals} is that of a record or a tuple, which compares all its fields. */
    static boolean hasMadeEquals(Class<?> type) {
        return type.isRecord() ? !definesEquality(type) : type.getSuperclass() == Tuple.class;
    }

    private static boolean extendsJdkClass(Class<?> type) {
        return type != Object.class
                && type != Number.class
                && (type.getName().startsWith("java.")
                        || type.getSuperclass() == null
                        || extendsJdkClass(type.getSuperclass()));
    }

    static InvalidTypesException refusal(String path, String reasonAndCure) {
        return new InvalidTypesException("Cannot use " + path + " in a key: " + reasonAndCure + ".");
    }
}
