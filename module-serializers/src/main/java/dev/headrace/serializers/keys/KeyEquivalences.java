package dev.headrace.serializers.keys;

import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EnumTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.ListTypeInfo;
import dev.headrace.types.ObjectArrayTypeInfo;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.PrimitiveArrayTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Chooses the {@link KeyEquivalence} of a type, or refuses a type whose equal values might hash apart. */
public final class KeyEquivalences {
    private final Set<TypeInformation<?>> enclosing = new HashSet<>();

    private KeyEquivalences() {}

    public static KeyEquivalence<Object> of(TypeInformation<?> type) {
        return new KeyEquivalences().choose(type, type.toString());
    }

    private KeyEquivalence<Object> choose(TypeInformation<?> type, String path) {
        if (type instanceof BasicTypeInfo<?>) {
            return type.getTypeClass() == String.class ? new StringEquivalence() : new OwnEquivalence();
        }
        if (type instanceof EnumTypeInfo<?>) {
            return new EnumEquivalence();
        }
        if (type instanceof PrimitiveArrayTypeInfo<?>) {
            return new SequenceEquivalence(new OwnEquivalence());
        }
        if (type instanceof ObjectArrayTypeInfo<?> || type instanceof ListTypeInfo<?>) {
            return new SequenceEquivalence(choose(type.getTypeArguments().get(0), path + "[]"));
        }
        if (type instanceof CompositeType<?> composite && enclosing.add(type)) {
            KeyEquivalence<Object> chosen = composite(composite, path);
            enclosing.remove(type);
            return chosen;
        }
        throw refusal(
                path,
                "its type, " + type
                        + ", has no hash that is the same in every JVM. If erasure removed the type, pass it to keyBy");
    }

    private KeyEquivalence<Object> composite(CompositeType<?> type, String path) {
        if (type instanceof PojoTypeInfo<?> && definesOwnEquality(type.getTypeClass())) {
            requireStableHashCode(type, path, new HashSet<>());
            return new OwnEquivalence();
        }
        Shape shape = Shapes.of(type);
        List<KeyEquivalence<Object>> parts = new ArrayList<>();
        for (Member member : shape.members()) {
            parts.add(choose(member.type(), path + "." + member.name()));
        }
        return new EquivalenceGenerator(shape, parts).generate();
    }

    /** The methods that the compiler gives a record are final, and compare field by field as ours do. */
    private static boolean definesOwnEquality(Class<?> type) {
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
            throw new IllegalStateException("Every class has equals and hashCode.", e);
        }
    }

    /** A hand-written hashCode may use any field, so each must have a hashCode that does not depend on identity. */
    private static void requireStableHashCode(TypeInformation<?> type, String path, Set<TypeInformation<?>> seen) {
        if (type instanceof BasicTypeInfo<?> || !seen.add(type)) {
            return;
        }
        Class<?> owner = type.getTypeClass();
        if (type instanceof ListTypeInfo<?> list) {
            requireStableHashCode(list.getElementTypeInfo(), path + "[]", seen);
        } else if (type instanceof CompositeType<?> composite && (owner.isRecord() || definesOwnEquality(owner))) {
            String[] names = composite.getFieldNames();
            for (int i = 0; i < names.length; i++) {
                requireStableHashCode(composite.getTypeAt(i), path + "." + names[i], seen);
            }
        } else {
            throw refusal(
                    path,
                    "the key class has its own hashCode, and that of " + type
                            + " differs between JVMs. Use a record or a tuple without its own equals as the key");
        }
    }

    private static InvalidTypesException refusal(String path, String reasonAndCure) {
        return new InvalidTypesException("Cannot use " + path + " in a key: " + reasonAndCure + ".");
    }
}
