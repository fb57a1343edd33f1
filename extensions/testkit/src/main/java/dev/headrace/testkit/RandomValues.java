package dev.headrace.testkit;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.inspect.Instances;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.CollectionTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EnumTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.MapTypeInfo;
import dev.headrace.types.OptionalTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes random values of a described type. The size bounds the elements of a container, and halves at each level. */
final class RandomValues {
    static final int LARGEST_SIZE = 12;

    private static final int ATTEMPTS = 200;
    private static final int DEEPEST = 12;
    private static final List<TypeInformation<?>> UNDECLARED = List.of(
            Types.STRING,
            Types.INT,
            Types.LONG,
            Types.DOUBLE,
            Types.INSTANT,
            Types.LIST(Types.STRING),
            Types.MAP(Types.STRING, Types.LONG),
            Types.TUPLE(Types.STRING, Types.INT),
            TypeInformation.of(byte[].class));

    private final Map<Class<?>, Function<Random, ?>> generators;
    private final Map<TypeInformation<?>, Instances> composites = new ConcurrentHashMap<>();

    RandomValues(Map<Class<?>, Function<Random, ?>> generators) {
        this.generators = Map.copyOf(generators);
    }

    @Nullable
    Object next(TypeInformation<?> type, Random random, int size) {
        return next(type, random, size, 0);
    }

    private @Nullable Object nextOrNull(TypeInformation<?> type, Random random, int size, int depth) {
        // Nulls grow likelier with depth, which ends recursive types.
        return random.nextInt(DEEPEST) <= Math.max(0, 2 * depth - 4) ? null : next(type, random, size, depth + 1);
    }

    private @Nullable Object next(TypeInformation<?> type, Random random, int size, int depth) {
        Class<?> typeClass = type.getTypeClass();
        Function<Random, ?> generator = generators.get(typeClass);
        if (generator != null) {
            return generator.apply(random);
        } else if (type instanceof BasicTypeInfo<?>) {
            return RandomScalars.next(typeClass, random, size);
        } else if (type instanceof EnumTypeInfo<?>) {
            return typeClass.getEnumConstants().length == 0
                    ? null
                    : pick(List.of(typeClass.getEnumConstants()), random);
        } else if (!Instances.constantsOf(typeClass).isEmpty()) {
            return pick(Instances.constantsOf(typeClass), random);
        } else if (type instanceof CompositeType<?> composite) {
            return composite(composite, random, size, depth);
        } else if (type instanceof SealedTypeInfo<?> sealed) {
            return next(pick(sealed.getSubtypes(), random), random, size, depth);
        } else if (type instanceof OptionalTypeInfo<?>) {
            return Optional.ofNullable(nextOrNull(type.getTypeArguments().get(0), random, size, depth));
        } else if (type instanceof CollectionTypeInfo<?, ?> || type instanceof MapTypeInfo<?, ?>) {
            return container(type, random, size, depth);
        } else if (typeClass.isArray()) {
            return array(type, random, size, depth);
        } else if (typeClass == Row.class) {
            return next(Types.ROW(pick(UNDECLARED, random), pick(UNDECLARED, random)), random, size, depth);
        }
        List<TypeInformation<?>> fitting = UNDECLARED.stream()
                .filter(known -> typeClass.isAssignableFrom(known.getTypeClass()))
                .toList();
        if (fitting.isEmpty()) {
            throw new InvalidTypesException(
                    "Cannot make up a " + typeClass.getName() + "; pass a generator for it, or sample values.");
        }
        return next(pick(fitting, random), random, size, depth);
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Object composite(CompositeType<?> type, Random random, int size, int depth) {
        Instances instances = composites.computeIfAbsent(type, any -> new Instances(type));
        List<TypeInformation<?>> types = instances.types();
        RuntimeException refusal = null;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            List<@Nullable Object> fields = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                // A constructor that refused may have been given a null, so later attempts start less deep.
                fields.add(
                        instances.isPrimitive(i)
                                ? next(types.get(i), random, size, depth)
                                : nextOrNull(types.get(i), random, size, attempt == 0 ? depth : Math.min(depth, 3)));
            }
            try {
                return instances.create(fields);
            } catch (RuntimeException e) {
                refusal = e;
            }
        }
        throw new InvalidTypesException(
                "The constructor of " + type + " refuses random values; pass a generator for it, or sample values.",
                requireNonNull(refusal));
    }

    private Object array(TypeInformation<?> type, Random random, int size, int depth) {
        Class<?> component = type.getTypeClass().componentType();
        Object array = Array.newInstance(component, random.nextInt(size + 1));
        for (int i = 0; i < Array.getLength(array); i++) {
            Array.set(
                    array,
                    i,
                    component.isPrimitive()
                            ? next(TypeInformation.of(component), random, size, depth)
                            : nextOrNull(type.getTypeArguments().get(0), random, size / 2, depth));
        }
        return array;
    }

    @SuppressWarnings("unchecked")
    private Object container(TypeInformation<?> type, Random random, int size, int depth) {
        List<TypeInformation<?>> contents = type.getTypeArguments();
        Object container = empty(type.getTypeClass(), contents.get(0).getTypeClass());
        boolean sorted = container instanceof SortedSet<?>
                || container instanceof SortedMap<?, ?>
                || type.getTypeClass().getSimpleName().startsWith("Priority");
        boolean takesNull =
                container instanceof List<?> || container instanceof HashSet<?> || container instanceof HashMap<?, ?>;
        for (int left = random.nextInt(size + 1); left > 0; left--) {
            Object first = nextOrNull(contents.get(0), random, size / 2, depth);
            Object last = contents.size() == 1 ? first : nextOrNull(contents.get(1), random, size / 2, depth);
            if ((!takesNull && (first == null || last == null)) || (sorted && !(first instanceof Comparable<?>))) {
                continue;
            }
            if (container instanceof Map<?, ?>) {
                ((Map<@Nullable Object, @Nullable Object>) container).put(first, last);
            } else {
                ((Collection<@Nullable Object>) container).add(first);
            }
        }
        return container;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Object empty(Class<?> type, Class<?> element) {
        if (type == EnumSet.class || type == EnumMap.class) {
            return type == EnumSet.class ? EnumSet.noneOf((Class) element) : new EnumMap(element);
        }
        Class<?> concrete = Stream.<Class<?>>of(
                        ArrayList.class,
                        HashSet.class,
                        LinkedHashSet.class,
                        TreeSet.class,
                        ArrayDeque.class,
                        LinkedBlockingDeque.class,
                        HashMap.class,
                        LinkedHashMap.class,
                        TreeMap.class,
                        ConcurrentHashMap.class,
                        ConcurrentSkipListMap.class)
                .filter(type::isAssignableFrom)
                .findFirst()
                .orElse(type);
        try {
            return concrete.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new InvalidTypesException("Cannot make an empty " + type.getName() + "; pass a generator for it.", e);
        }
    }
}
