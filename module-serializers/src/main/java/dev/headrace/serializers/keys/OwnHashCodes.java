package dev.headrace.serializers.keys;

import dev.headrace.serializers.schema.Schemas;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.PojoField;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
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
        List<Field> used = HashCodeReader.plainlyHashedFields(owner);
        if (used == null) {
            throw refusal(
                    path,
                    "the hashCode of " + owner.getName()
                            + " may differ between JVMs, as that of an enum, an array or an Object does."
                            + " Compute it from whole fields only, as with Objects.hash, or use a record without its own equals");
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
    private static boolean isStable(TypeInformation<?> type, Set<TypeInformation<?>> seen) {
        Class<?> owner = type.getTypeClass();
        if (type.isBasicType() || STABLE_IN_JDK.contains(owner.getName()) || !seen.add(type)) {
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
                        || HashCodeReader.usesIdentity(owner)) {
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
