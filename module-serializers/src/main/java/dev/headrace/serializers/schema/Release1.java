package dev.headrace.serializers.schema;

import dev.headrace.serializers.builtin.Primitive;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.composite.Layout;
import dev.headrace.serializers.habits.CachedHash;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.serializers.habits.Reflection;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.EnumTypeInfo;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.RowTypeInfo;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where release 1 saw a class otherwise than today's, which its stored data shows. */
public final class Release1 {
    private static final Set<String> LATER_VALUES = Set.of(
            "Currency",
            "Locale",
            "MathContext",
            "URI",
            "URL",
            "InetAddress",
            "Inet4Address",
            "Inet6Address",
            "InetSocketAddress",
            "Charset",
            "Path",
            "File");

    private Release1() {}

    /** The description that it had in the place of this one. */
    public static TypeInformation<?> describe(TypeInformation<?> type) {
        if (type instanceof EncodedTypeInfo<?> encoded) {
            return encoded.byFields();
        }
        return type.isBasicType() && LATER_VALUES.contains(type.getTypeClass().getSimpleName())
                ? new GenericTypeInfo<>(type.getTypeClass())
                : type;
    }

    /** The fixed length that it gave a type, or -1. */
    static int lengthOf(TypeInformation<?> type, SerializerContext context) {
        return lengthOf(type, context, new HashSet<>());
    }

    private static int lengthOf(
            TypeInformation<?> declared, SerializerContext context, Set<TypeInformation<?>> around) {
        TypeInformation<?> type = describe(context.config().resolve(declared));
        if (!(type instanceof CompositeType<?> composite)) {
            return type.isBasicType() || type instanceof EnumTypeInfo<?>
                    ? context.part(type, "").getLength()
                    : TypeSerializer.VARIABLE_LENGTH;
        }
        if (!Modifier.isFinal(type.getTypeClass().getModifiers()) || !around.add(type)) {
            return TypeSerializer.VARIABLE_LENGTH;
        }
        List<Class<?>> inBlock = new ArrayList<>();
        // A row ends with its kind.
        int rest = type instanceof RowTypeInfo ? 1 : 0;
        for (int i = 0; i < composite.getArity() && rest >= 0; i++) {
            TypeInformation<?> field = composite.getTypeAt(i);
            Class<?> carrier = type instanceof PojoTypeInfo<?> pojo
                    ? pojo.getPojoFieldAt(i).getField().getType()
                    : Object.class;
            if (field.isBasicType() && Primitive.in(field.getTypeClass()) != null) {
                inBlock.add(carrier.isPrimitive() ? carrier : field.getTypeClass());
            } else {
                int length = lengthOf(field, context, around);
                rest = length < 0 ? length : rest + length;
            }
        }
        around.remove(type);
        return rest < 0 ? rest : Layout.of(inBlock).blockLength() + rest;
    }

    /** Whether a value of the class has other bytes now, or another hash as a key, with the same fields. */
    static boolean hasRevised(Class<?> type) {
        Habits habits = Habits.of(type);
        CachedHash hash = habits.cachedHash();
        return habits.hasOtherForms()
                || (hash != null
                        && hash.eagerField() != null
                        && (hash.eagerUsesClass()
                                || !Reflection.instanceFields(type).stream()
                                        .allMatch(field ->
                                                field.getType().isPrimitive() || field.getType() == String.class)));
    }

    /**
     * The same where Kryo writes the class. Containers and undeclared places do not count: what holds one is never
     * compared by its bytes.
     */
    static boolean hasRevisedInFallback(Class<?> type) {
        return hasRevisedInFallback(type, new HashSet<>());
    }

    private static boolean hasRevisedInFallback(Class<?> type, Set<Class<?>> seen) {
        if (type.isArray()) {
            return hasRevisedInFallback(type.componentType(), seen);
        }
        if (Reflection.isInJdk(type) || type.isEnum() || !seen.add(type)) {
            return type == Optional.class;
        }
        if (hasRevised(type)
                || !Habits.of(type).carried().isEmpty()
                || type == Row.class
                || EncodedTypeInfo.isEncoded(type)
                || (type.isRecord() && !isFlat(type))) {
            return true;
        }
        return Reflection.instanceFields(type).stream()
                .anyMatch(field -> !Reflection.isTransient(field) && hasRevisedInFallback(field.getType(), seen));
    }

    /** Whether a record holds nothing that could be shared, so that the fallback writes it whole, as it always has. */
    public static boolean isFlat(Class<?> record) {
        return Arrays.stream(record.getRecordComponents())
                .allMatch(component -> component.getType().isEnum()
                        || (BasicTypeInfo.getInfoFor(component.getType()) != null
                                && !LATER_VALUES.contains(component.getType().getSimpleName())));
    }
}
