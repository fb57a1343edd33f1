package dev.headrace.serializers.builtin;

import dev.headrace.serializers.habits.Reflection;
import dev.headrace.serializers.habits.SerialHooks;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.RowKind;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.tuple.Tuple;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.net.URL;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The classes that bytes may name under {@link SerializerConfig#restrictTo}. A subclass that is admitted brings the
 * classes that it declares itself.
 *
 * <p><b>Thread:</b> any number at once.
 */
public final class DeclaredClasses {
    /** Declaring one of these says nothing about a value's class. */
    private static final Set<Class<?>> UNIVERSAL =
            Set.of(Object.class, Serializable.class, Comparable.class, Cloneable.class, Record.class, Enum.class);

    private final Set<Class<?>> bounds = new HashSet<>();
    private final Set<Class<?>> admitted = ConcurrentHashMap.newKeySet();
    private final Set<TypeInformation<?>> visited = new HashSet<>();

    public DeclaredClasses(List<TypeInformation<?>> declared) {
        declared.forEach(this::declare);
    }

    /** It does not initialize the class. */
    boolean admits(Class<?> type) {
        return admitted.contains(type) || examine(type);
    }

    private synchronized boolean examine(Class<?> type) {
        if (type.isArray()) {
            return UNIVERSAL.contains(type.componentType()) || admits(type.componentType());
        }
        if (!isHarmless(type) && bounds.stream().noneMatch(bound -> covers(bound, type))) {
            return false;
        }
        enter(type);
        return true;
    }

    private static boolean covers(Class<?> bound, Class<?> type) {
        // Java serialization names the ancestors of a class, and for some of the JDK's a class that is nested in it.
        return type.isAssignableFrom(bound)
                || (bound.isAssignableFrom(type) && (!Reflection.isInJdk(bound) || isInJavaBase(type)))
                || (isInJavaBase(type) && type.getNestHost() == bound);
    }

    private static boolean isInJavaBase(Class<?> type) {
        return type.getModule() == Object.class.getModule();
    }

    private static boolean isHarmless(Class<?> type) {
        if (!Reflection.isInJdk(type)) {
            return type == Row.class || type == RowKind.class || type.getSuperclass() == Tuple.class;
        }
        Class<?> host = type.getNestHost();
        boolean container = type.getName().startsWith("java.util.")
                && Stream.of(type, host)
                        .anyMatch(part -> Collection.class.isAssignableFrom(part) || Map.class.isAssignableFrom(part));
        // A URL asks a name server for its hash.
        return (BasicTypeInfo.getInfoFor(type) != null && type != URL.class)
                || container
                || type.isPrimitive()
                || type.isEnum()
                || type == Optional.class
                || type == Number.class
                || UNIVERSAL.contains(type)
                || type.getPackageName().equals("java.util.concurrent.locks")
                || (type.getPackageName().equals("java.time") && isInJavaBase(type))
                || type.getName().equals("java.util.CollSer");
    }

    private void declare(TypeInformation<?> type) {
        if (!visited.add(type)) {
            return;
        }
        Class<?> declared = type.getTypeClass();
        if (!UNIVERSAL.contains(declared)) {
            bounds.add(declared);
        }
        type.getTypeArguments().forEach(this::declare);
        if (type instanceof SealedTypeInfo<?> sealed) {
            sealed.getSubtypes().forEach(this::declare);
        } else if (type instanceof PojoTypeInfo<?> pojo) {
            pojo.getStatedTypes().values().forEach(this::declare);
        }
        if (!declared.isArray() && !UNIVERSAL.contains(declared)) {
            enter(declared);
        }
    }

    private void enter(Class<?> type) {
        if (!admitted.add(type) || type.isEnum() || isHarmless(type)) {
            return;
        }
        for (Class<?> part = type; part != null && !isHarmless(part); part = part.getSuperclass()) {
            if (part.getGenericSuperclass() instanceof ParameterizedType parent) {
                Arrays.stream(parent.getActualTypeArguments()).forEach(this::declareClassesIn);
            }
            for (Field field : part.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    declareClassesIn(field.getGenericType());
                }
            }
        }
        SerialHooks.standInClasses(type).forEach(this::declareClassesIn);
    }

    /** Not through descriptions, which leave out the arguments of a class that has no generated serializer. */
    private void declareClassesIn(Type type) {
        if (type instanceof Class<?> plain && plain.isArray()) {
            declareClassesIn(plain.componentType());
        } else if (type instanceof Class<?> plain && !UNIVERSAL.contains(plain) && bounds.add(plain)) {
            enter(plain);
        } else if (type instanceof ParameterizedType generic) {
            declareClassesIn(generic.getRawType());
            Arrays.stream(generic.getActualTypeArguments()).forEach(this::declareClassesIn);
        } else if (type instanceof GenericArrayType array) {
            declareClassesIn(array.getGenericComponentType());
        } else if (type instanceof WildcardType wildcard) {
            declareClassesIn(wildcard.getUpperBounds()[0]);
        } else if (type instanceof TypeVariable<?> variable) {
            Type bound = variable.getBounds()[0];
            declareClassesIn(bound instanceof ParameterizedType generic ? generic.getRawType() : bound);
        }
    }
}
