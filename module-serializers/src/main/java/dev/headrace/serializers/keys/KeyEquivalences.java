package dev.headrace.serializers.keys;

import dev.headrace.serializers.copies.ClassCopies;
import dev.headrace.serializers.encoded.Encodings;
import dev.headrace.serializers.habits.Constants;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.tuple.Tuple;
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
        // A custom description only comes here if it brings no equivalence.
        return type.isCustom()
                ? OwnHashCodes.equivalence(type, type.toString())
                : new KeyEquivalences().choose(type, type.toString());
    }

    @SuppressWarnings("unchecked")
    private KeyEquivalence<Object> choose(TypeInformation<?> type, String path) {
        if (type instanceof BasicTypeInfo<?>) {
            return basic(type.getTypeClass());
        }
        if (!enclosing.add(type)) {
            return new RuntimeEquivalence();
        }
        KeyEquivalence<Object> chosen = switch (Schemas.kindOf(type)) {
            case VALUE, ENUM -> new EnumEquivalence();
            case PRIMITIVE_ARRAY -> new SequenceEquivalence(new OwnEquivalence());
            case ARRAY, OPTIONAL -> new SequenceEquivalence(argument(type, 0, path));
            case COLLECTION -> new UnorderedEquivalence(argument(type, 0, path), null);
            case MAP -> new UnorderedEquivalence(argument(type, 0, path), argument(type, 1, path));
            case TUPLE ->
                OwnHashCodes.equalsIsFrom(type.getTypeClass()).getPackageName().equals(Tuple.class.getPackageName())
                        ? byFields((CompositeType<?>) type, path)
                        : OwnHashCodes.equivalence(type, path);
            case ROW -> byFields((CompositeType<?>) type, path);
            case POJO, FALLBACK -> openToSubclasses(type, ofClass(type, path));
            case SEALED -> sealed((SealedTypeInfo<?>) type, path);
            case SELF_DESCRIBING -> new RuntimeEquivalence();
            case ENCODED -> new EncodedEquivalence(Encodings.of((EncodedTypeInfo<?>) type, new SerializerConfig()));
            case CUSTOM -> (KeyEquivalence<Object>) type.createKeyEquivalence();
        };
        enclosing.remove(type);
        return chosen;
    }

    private KeyEquivalence<Object> argument(TypeInformation<?> type, int position, String path) {
        return choose(type.getTypeArguments().get(position), path + "[]");
    }

    private KeyEquivalence<Object> sealed(SealedTypeInfo<?> type, String path) {
        // Only to refuse now what would otherwise be refused when it first occurs.
        for (TypeInformation<?> subtype : type.getSubtypes()) {
            choose(subtype, path + "(" + subtype + ")");
        }
        return new RuntimeEquivalence();
    }

    private static KeyEquivalence<Object> basic(Class<?> type) {
        if (type == String.class) {
            return new StringEquivalence();
        }
        // The first two hash by identity, and a URL by what a name server says.
        return switch (type.getSimpleName()) {
            case "Currency", "MathContext", "URL" -> new NamedEquivalence(Object::toString, OwnEquivalence::new);
            default -> new OwnEquivalence();
        };
    }

    private KeyEquivalence<Object> ofClass(TypeInformation<?> type, String path) {
        Class<?> owner = type.getTypeClass();
        Constants constants = Habits.of(owner).constants();
        if (constants == null || OwnHashCodes.definesEquality(owner)) {
            return byContent(type, path);
        }
        try {
            KeyEquivalence<Object> others = byContent(type, path);
            return new NamedEquivalence(constants::nameOf, () -> others);
        } catch (InvalidTypesException refusal) {
            if (!constants.isClosed()) {
                throw refusal;
            }
            return new NamedEquivalence(constants::nameOf, () -> {
                throw refusal;
            });
        }
    }

    private KeyEquivalence<Object> byContent(TypeInformation<?> type, String path) {
        return type instanceof PojoTypeInfo<?> pojo && !OwnHashCodes.definesEquality(type.getTypeClass())
                ? byFields(pojo, path)
                : OwnHashCodes.equivalence(type, path);
    }

    @SuppressWarnings("unchecked")
    private static KeyEquivalence<Object> openToSubclasses(TypeInformation<?> type, KeyEquivalence<Object> exact) {
        Class<?> declared = type.getTypeClass();
        return Modifier.isFinal(declared.getModifiers())
                ? exact
                : (KeyEquivalence<Object>) ClassCopies.create(OpenEquivalence.class, declared, exact);
    }

    private KeyEquivalence<Object> byFields(CompositeType<?> type, String path) {
        Shape shape = Shapes.of(type);
        List<KeyEquivalence<Object>> parts = new ArrayList<>();
        for (Member member : shape.declaredMembers()) {
            parts.add(choose(member.type(), path + "." + member.name()));
        }
        return new EquivalenceGenerator(shape, parts).generate();
    }
}
