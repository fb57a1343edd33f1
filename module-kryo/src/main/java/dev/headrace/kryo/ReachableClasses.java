package dev.headrace.kryo;

import com.esotericsoftware.kryo.KryoException;
import dev.headrace.types.spi.FallbackHost;
import java.io.ObjectStreamClass;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The classes that one value's Java serialization may name: its own, and the subtypes of what the classes met so far
 * declare as fields and type arguments. Arrays, and the JDK's containers and boxes, may appear anywhere.
 */
final class ReachableClasses {
    private final Class<?> root;
    private final Set<Class<?>> bounds = new HashSet<>();
    private final Set<Class<?>> admitted = new HashSet<>();

    private final FallbackHost host;

    ReachableClasses(Class<?> root, List<Class<?>> wrappers, FallbackHost host) {
        this.root = root;
        this.host = host;
        admitted.addAll(wrappers);
        declare(root);
        enter(root);
    }

    /** Throws unless the class may appear, without initializing it. */
    void admit(Class<?> type) {
        if (type.isArray() || type.isPrimitive() || admitted.contains(type)) {
            return;
        }
        if (!isJdkContainer(type)
                && !isBox(type)
                && bounds.stream().noneMatch(bound -> bound.isAssignableFrom(type) || mayStandFor(type, bound))) {
            throw new KryoException("A " + root.getName() + " holds a " + type.getName()
                    + ", which none of its fields declares. If that is intended, register a serializer for it.");
        }
        enter(type);
    }

    private void enter(Class<?> type) {
        for (Class<?> part = type; part != null && admitted.add(part); part = part.getSuperclass()) {
            if (isJdkContainer(part)) {
                // Its own fields are erased; what it may hold is said where it is declared or extended.
                if (Arrays.stream(part.getDeclaredFields()).anyMatch(field -> field.getType() == Comparator.class)) {
                    bounds.add(Comparator.class);
                }
                continue;
            }
            bounds.addAll(host.standInClasses(part));
            if (part.getGenericSuperclass() != null) {
                declareArguments(part.getGenericSuperclass());
            }
            for (Field field : part.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    declare(field.getGenericType());
                } else if (field.getName().equals("serialPersistentFields")) {
                    Arrays.stream(ObjectStreamClass.lookupAny(part).getFields())
                            .forEach(stated -> declare(stated.getType()));
                }
            }
        }
    }

    private void declare(Type type) {
        if (type instanceof Class<?> plain && plain.isArray()) {
            declare(plain.componentType());
        } else if (type instanceof Class<?> plain) {
            bounds.add(plain);
            declareArguments(plain);
        } else if (type instanceof ParameterizedType generic) {
            bounds.add((Class<?>) generic.getRawType());
            declareArguments(generic);
        } else if (type instanceof GenericArrayType array) {
            declare(array.getGenericComponentType());
        } else if (type instanceof WildcardType wildcard) {
            declare(wildcard.getUpperBounds()[0]);
        }
    }

    private void declareArguments(Type type) {
        if (type instanceof ParameterizedType generic && generic.getRawType() != Class.class) {
            Arrays.stream(generic.getActualTypeArguments()).forEach(this::declare);
        } else if (type instanceof Class<?> raw && (raw.getTypeParameters().length > 0 || isJdkContainer(raw))) {
            bounds.add(Object.class);
        }
    }

    private static boolean isJdkContainer(Class<?> type) {
        // With their nested classes and locks.
        Class<?> host = type.getName().startsWith("java.util.") ? type.getNestHost() : Object.class;
        return host.getPackageName().equals("java.util.concurrent.locks")
                || (host != Object.class
                        && Stream.of(type, host)
                                .anyMatch(part ->
                                        Collection.class.isAssignableFrom(part) || Map.class.isAssignableFrom(part)));
    }

    private static boolean isBox(Class<?> type) {
        return type.getPackageName().equals("java.lang")
                && (Number.class.isAssignableFrom(type) || type == Boolean.class || type == Character.class);
    }

    /** A class may be written as a stand-in from its package, as the {@code java.time} values and {@code List.of} are. */
    private static boolean mayStandFor(Class<?> type, Class<?> bound) {
        if (!type.getPackageName().equals(bound.getPackageName()) || Modifier.isPublic(type.getModifiers())) {
            return false;
        }
        for (Class<?> part = type; part != null; part = part.getSuperclass()) {
            if (Arrays.stream(part.getDeclaredMethods())
                    .anyMatch(method -> method.getName().equals("readResolve"))) {
                return true;
            }
        }
        return false;
    }
}
