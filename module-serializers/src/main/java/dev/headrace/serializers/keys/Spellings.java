package dev.headrace.serializers.keys;

import dev.headrace.serializers.encoded.Encodings;
import dev.headrace.serializers.habits.CachedHash;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.serializers.habits.Reflection;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.PojoField;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.tuple.Tuple;
import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tells whether equal values of a type are serialized to equal bytes, for those who would compare the bytes. */
public final class Spellings {

    // NaN has many patterns of bits.
    private static final Set<Class<?>> FLOATING =
            Set.of(Float.class, Double.class, OptionalDouble.class, float[].class, double[].class);

    private Spellings() {}

    /** Whether it is certain that keys which are the same have the same bytes. */
    public static boolean isUnique(TypeInformation<?> type) {
        return partsOf(type).stream().allMatch(Spellings::addsNoSpelling);
    }

    private static boolean addsNoSpelling(TypeInformation<?> part) {
        Class<?> owner = part.getTypeClass();
        return switch (Schemas.kindOf(part)) {
            case VALUE, PRIMITIVE_ARRAY ->
                !FLOATING.contains(owner) && !Date.class.isAssignableFrom(owner) && varietyOfValue(owner) == null;
            case ENCODED -> varietyOfEncoded(part) == null && !owner.isInterface();
            case ENUM, OPTIONAL, SEALED -> true;
            case TUPLE -> !hasOwnEquals(owner);
            // Release 1 stored a cached hash as it found it.
            case POJO ->
                Modifier.isFinal(owner.getModifiers())
                        && !Habits.of(owner).storesMoreThanItsValue()
                        && (!hasOwnEquals(owner)
                                || (Habits.of(owner).cachedHash() == null && equalsHasAllFields(part)));
            default -> false;
        };
    }

    /** Whether the same value has its bytes in the same order in every JVM, which a set need not. */
    public static boolean hasFixedOrder(TypeInformation<?> type) {
        return partsOf(type).stream().allMatch(part -> switch (Schemas.kindOf(part)) {
            case COLLECTION -> List.class.isAssignableFrom(part.getTypeClass());
            case MAP, SELF_DESCRIBING, FALLBACK, CUSTOM -> false;
            case ENCODED -> varietyOfEncoded(part) == null;
            default -> true;
        });
    }

    /** What turns equal values of a type that has a {@link #causeOfVariety} into ones with equal bytes; or null. */
    public static @Nullable UnaryOperator<Object> uniform(TypeInformation<?> type) {
        return type instanceof EncodedTypeInfo<?> encoded && varietyOfEncoded(type) != null
                ? Encodings.of(encoded, new SerializerConfig()).uniformSpelling()
                : null;
    }

    /** Why ordinary equal values may differ in their bytes, or null. A custom type is taken on trust. */
    public static @Nullable String causeOfVariety(TypeInformation<?> type) {
        for (TypeInformation<?> part : partsOf(type)) {
            String cause = switch (Schemas.kindOf(part)) {
                case COLLECTION, MAP -> "equal values of " + part + " may differ in their class or order";
                case SELF_DESCRIBING -> "the type " + part + " does not say what its values hold";
                case POJO, TUPLE, FALLBACK ->
                    comparesAllFields(part) ? null : "the equals of " + part + " may not compare each field as it is";
                case VALUE -> varietyOfValue(part.getTypeClass());
                case ENCODED -> varietyOfEncoded(part);
                default -> null;
            };
            if (cause != null) {
                return cause;
            }
        }
        return null;
    }

    private static @Nullable String varietyOfValue(Class<?> type) {
        boolean varies = switch (type.getSimpleName()) {
            case "URI", "InetAddress", "Inet4Address", "Inet6Address", "InetSocketAddress" -> true;
            case "File", "Path" -> File.separatorChar != '/';
            default -> false;
        };
        return varies ? "equal values of " + type.getSimpleName() + " may differ in their text" : null;
    }

    private static @Nullable String varietyOfEncoded(TypeInformation<?> type) {
        String cause =
                Encodings.of((EncodedTypeInfo<?>) type, new SerializerConfig()).causeOfVariety();
        return cause == null ? null : "equal values of " + type + " may differ in their bytes, since " + cause;
    }

    private static boolean equalsHasAllFields(TypeInformation<?> type) {
        List<Field> compared = EqualsReader.of(type.getTypeClass()).fields();
        CachedHash hash = Habits.of(type.getTypeClass()).cachedHash();
        // A lazy hash is written as if it were unused, unless generated code reads the field itself.
        return fieldsOf(type).stream()
                .map(PojoField::getField)
                .allMatch(field -> compared.contains(field)
                        || (hash != null
                                && hash.lazyFields().containsKey(field)
                                && !Modifier.isPublic(field.getModifiers())));
    }

    private static boolean comparesAllFields(TypeInformation<?> type) {
        if (Habits.of(type.getTypeClass()).storesMoreThanItsValue()) {
            return false;
        }
        if (!hasOwnEquals(type.getTypeClass())) {
            return true;
        }
        List<Field> hashed = HashCodeReader.fieldsHashedInOrder(type.getTypeClass());
        return (hashed != null && fieldsOf(type).stream().allMatch(field -> hashed.contains(field.getField())))
                || (!Reflection.isInJdk(type.getTypeClass())
                        && !new GenericTypeInfo<>(type.getTypeClass()).hasHiddenState()
                        && equalsHasAllFields(type));
    }

    private static boolean hasOwnEquals(Class<?> type) {
        return !OwnHashCodes.equalsIsFrom(type).getPackageName().equals(Tuple.class.getPackageName())
                && OwnHashCodes.definesEquality(type);
    }

    private static List<PojoField> fieldsOf(TypeInformation<?> type) {
        return type instanceof PojoTypeInfo<?> pojo
                ? pojo.getFields()
                : new GenericTypeInfo<>(type.getTypeClass()).getFields();
    }

    /** The type and all that it holds. */
    private static Set<TypeInformation<?>> partsOf(TypeInformation<?> type) {
        Set<TypeInformation<?>> parts = new LinkedHashSet<>();
        addParts(type, parts);
        return parts;
    }

    private static void addParts(TypeInformation<?> type, Set<TypeInformation<?>> parts) {
        if (!parts.add(type)) {
            return;
        }
        switch (Schemas.kindOf(type)) {
            case POJO, TUPLE, ROW -> {
                CompositeType<?> composite = (CompositeType<?>) type;
                for (int position = 0; position < composite.getArity(); position++) {
                    addParts(composite.getTypeAt(position), parts);
                }
            }
            case SEALED -> ((SealedTypeInfo<?>) type).getSubtypes().forEach(subtype -> addParts(subtype, parts));
            case FALLBACK -> fieldsOf(type).forEach(field -> addParts(field.getTypeInformation(), parts));
            case ARRAY, COLLECTION, MAP, OPTIONAL ->
                type.getTypeArguments().forEach(argument -> addParts(argument, parts));
            default -> {}
        }
    }
}
