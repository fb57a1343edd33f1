package dev.headrace.types;

import dev.headrace.types.tuple.Tuple;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses the kind of description that a class gets. */
final class TypeCatalog {
    /** Deeper arguments of a class count as erased, or {@code class A<T> { A<List<T>> next; }} would never end. */
    private static final int MAX_ARGUMENT_NESTING = 8;

    // Names, so that no class is loaded before a program uses it.
    private static final Set<String> CONTAINERS = Set.of(
            "Collection",
            "List",
            "Set",
            "SortedSet",
            "NavigableSet",
            "Queue",
            "Deque",
            "SequencedCollection",
            "SequencedSet",
            "ArrayList",
            "LinkedList",
            "Vector",
            "Stack",
            "HashSet",
            "LinkedHashSet",
            "TreeSet",
            "EnumSet",
            "ArrayDeque",
            "PriorityQueue",
            "CopyOnWriteArrayList",
            "CopyOnWriteArraySet",
            "ConcurrentSkipListSet",
            "ConcurrentLinkedQueue",
            "ConcurrentLinkedDeque",
            "BlockingQueue",
            "BlockingDeque",
            "LinkedBlockingQueue",
            "LinkedBlockingDeque",
            "PriorityBlockingQueue",
            "Map",
            "SortedMap",
            "NavigableMap",
            "SequencedMap",
            "ConcurrentMap",
            "ConcurrentNavigableMap",
            "HashMap",
            "LinkedHashMap",
            "TreeMap",
            "EnumMap",
            "Hashtable",
            "IdentityHashMap",
            "ConcurrentHashMap",
            "ConcurrentSkipListMap");

    private TypeCatalog() {}

    /** Describes {@code type}, given one argument for each of its type parameters. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    static TypeInformation<?> describe(Class<?> type, List<TypeInformation<?>> arguments) {
        TypeInformation<?> basic = BasicTypeInfo.getInfoFor(type);
        if (basic != null) {
            return basic;
        }
        if (type.isArray()) {
            return type.componentType().isPrimitive()
                    ? PrimitiveArrayTypeInfo.getInfoFor(type)
                    : ObjectArrayTypeInfo.getInfoFor(TypeExtractor.getForClass(type.componentType()));
        }
        if (PojoShape.belongsToJdk(type)) {
            return type.isEnum() ? new EnumTypeInfo(type) : describeJdk(type, arguments);
        }
        TypeInfo annotation = type.getAnnotation(TypeInfo.class);
        if (annotation != null) {
            return fromFactory(annotation.value(), type, byParameter(type, arguments));
        }
        if (type.isEnum()) {
            return new EnumTypeInfo(type);
        }
        if (type.getSuperclass() == Tuple.class) {
            return new TupleTypeInfo<>(arguments.toArray(new TypeInformation<?>[0]));
        }
        return type == Row.class ? new GenericTypeInfo<>(type) : describeByStructure(type, bounded(arguments));
    }

    private static TypeInformation<?> describeJdk(Class<?> type, List<TypeInformation<?>> arguments) {
        if (type == List.class) {
            return new ListTypeInfo<>(arguments.get(0));
        }
        if (type == Set.class) {
            return new SetTypeInfo<>(arguments.get(0));
        }
        if (type == Optional.class) {
            return new OptionalTypeInfo<>(arguments.get(0));
        }
        if (!type.getPackageName().startsWith("java.util") || !CONTAINERS.contains(type.getSimpleName())) {
            return new GenericTypeInfo<>(type);
        }
        return arguments.size() == 1
                ? new CollectionTypeInfo<>(type, arguments.get(0))
                : new MapTypeInfo<>(type, arguments.get(0), arguments.get(1));
    }

    private static TypeInformation<?> describeByStructure(Class<?> type, List<TypeInformation<?>> arguments) {
        EncodedTypeInfo.Library library = type.isRecord() ? null : EncodedTypeInfo.libraryOf(type);
        if (library != null) {
            return new EncodedTypeInfo<>(type, library, null);
        }
        if (Modifier.isAbstract(type.getModifiers()) && type.isSealed()) {
            return type == Either.class
                    ? new EitherTypeInfo<>(arguments.get(0), arguments.get(1))
                    : new SealedTypeInfo<>(type, arguments);
        }
        if (PojoShape.obstacle(type) != null) {
            return new GenericTypeInfo<>(type);
        }
        PojoTypeInfo<?> pojo = new PojoTypeInfo<>(type, arguments, Map.of());
        return Tuple.class.isAssignableFrom(type) && arguments.isEmpty() ? describeTupleSubclass(pojo) : pojo;
    }

    /** A tuple if the subclass only names the field types, which must not lead back to it. */
    private static TypeInformation<?> describeTupleSubclass(PojoTypeInfo<?> pojo) {
        Class<?> type = pojo.getTypeClass();
        Class<?> tuple = type;
        while (tuple.getSuperclass() != Tuple.class) {
            if (tuple.getGenericSuperclass() instanceof ParameterizedType
                    && mentionsTupleSubclass(tuple.getGenericSuperclass())) {
                return pojo;
            }
            tuple = tuple.getSuperclass();
        }
        TypeInformation<?>[] fields = new TypeInformation<?>[tuple.getTypeParameters().length];
        if (pojo.getConstructor().getParameterCount() > 0
                || PojoShape.storedFields(type).size() != fields.length) {
            return pojo;
        }
        for (int i = 0; i < fields.length; i++) {
            fields[i] = pojo.getTypeAt(pojo.getFieldIndex("f" + i));
        }
        return new TupleTypeInfo<>(type.asSubclass(Tuple.class), fields);
    }

    private static boolean mentionsTupleSubclass(Type type) {
        if (type instanceof ParameterizedType parameterized) {
            return Arrays.stream(parameterized.getActualTypeArguments()).anyMatch(TypeCatalog::mentionsTupleSubclass);
        }
        if (type instanceof Class<?> plain) {
            return plain.isArray() ? mentionsTupleSubclass(plain.componentType()) : Tuple.class.isAssignableFrom(plain);
        }
        return !(type instanceof TypeVariable<?>);
    }

    private static List<TypeInformation<?>> bounded(List<TypeInformation<?>> arguments) {
        List<TypeInformation<?>> bounded = new ArrayList<>();
        for (TypeInformation<?> argument : arguments) {
            bounded.add(nesting(argument) > MAX_ARGUMENT_NESTING ? GenericTypeInfo.UNKNOWN : argument);
        }
        return bounded;
    }

    private static int nesting(TypeInformation<?> type) {
        int deepest = 0;
        for (TypeInformation<?> argument : type.getTypeArguments()) {
            deepest = Math.max(deepest, nesting(argument));
        }
        return deepest + 1;
    }

    static Map<String, TypeInformation<?>> byParameter(Class<?> type, List<TypeInformation<?>> arguments) {
        Map<String, TypeInformation<?>> byName = new LinkedHashMap<>();
        TypeVariable<?>[] parameters = type.getTypeParameters();
        for (int i = 0; i < parameters.length; i++) {
            byName.put(parameters[i].getName(), i < arguments.size() ? arguments.get(i) : GenericTypeInfo.UNKNOWN);
        }
        return byName;
    }

    static TypeInformation<?> fromFactory(Class<?> factory, Type type, Map<String, TypeInformation<?>> parameters) {
        TypeInfoFactory<?> instance = InstalledFactory.get().instantiate(factory.asSubclass(TypeInfoFactory.class));
        TypeInformation<?> described = instance.createTypeInfo(type, parameters);
        if (described == null) {
            throw new InvalidTypesException(factory.getName() + " returned null for " + type.getTypeName() + ".");
        }
        return described;
    }
}
