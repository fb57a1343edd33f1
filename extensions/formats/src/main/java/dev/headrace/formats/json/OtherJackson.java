package dev.headrace.formats.json;

import dev.headrace.formats.values.Annotations;
import dev.headrace.types.InvalidTypesException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectMapper;

/**
 * Makes Jackson 3's annotations of those of Jackson 2's databind, or of a relocated copy such as Flink's. Code that is
 * written for such a copy, as a serializer is, can only be run by its own mapper.
 */
final class OtherJackson {
    private static final String DATABIND = ".jackson.databind.";
    private static final String OWN_DATABIND = "tools" + DATABIND;
    private static final String ANNOTATIONS = ".jackson.annotation.";

    private OtherJackson() {}

    /** With the attributes of the same names. */
    static <A extends Annotation> A translated(Annotation other, Class<A> wanted) {
        return wanted.cast(Proxy.newProxyInstance(
                wanted.getClassLoader(), new Class<?>[] {wanted}, (self, asked, arguments) -> {
                    if (asked.getDeclaringClass() != wanted) {
                        return asked.getName().equals("annotationType") ? wanted : asked.invoke(other, arguments);
                    }
                    Method attribute;
                    try {
                        attribute = other.annotationType().getMethod(asked.getName());
                    } catch (NoSuchMethodException newInJackson3) {
                        return asked.getDefaultValue();
                    }
                    Object value = valueOf(attribute, other);
                    return value.equals(attribute.getDefaultValue()) && asked.getDefaultValue() != null
                            ? asked.getDefaultValue()
                            : translatedValue(value, asked.getReturnType());
                }));
    }

    private static Object valueOf(Method attribute, Annotation annotation) {
        attribute.trySetAccessible();
        return OwnMapper.call(attribute, annotation);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Object translatedValue(Object value, Class<?> wanted) {
        if (value instanceof Object[] values) {
            Object[] copy = (Object[]) Array.newInstance(wanted.getComponentType(), values.length);
            for (int i = 0; i < copy.length; i++) {
                copy[i] = translatedValue(values[i], wanted.getComponentType());
            }
            return copy;
        }
        if (value instanceof Class<?> named) {
            Class<?> own = counterpartOf(named);
            if (own == null) {
                throw new InvalidTypesException(named.getName()
                        + " is written for Jackson 2, so only JSON with a mapper of that Jackson can use it.");
            }
            return own;
        }
        if (wanted.isEnum()) {
            return Enum.valueOf((Class) wanted, ((Enum<?>) value).name());
        }
        return value instanceof Annotation inner ? translated(inner, wanted.asSubclass(Annotation.class)) : value;
    }

    /** The class itself, unless it is another Jackson's or extends one of those. Null if Jackson 3 has none like it. */
    private static @Nullable Class<?> counterpartOf(Class<?> type) {
        String name = type.getName();
        int databind = name.indexOf(DATABIND);
        int annotations = name.indexOf(ANNOTATIONS);
        if (databind < 0 && annotations < 0) {
            return foreignBaseOf(type) == null ? type : null;
        }
        try {
            return Class.forName(
                    databind >= 0 ? "tools" + name.substring(databind) : "com.fasterxml" + name.substring(annotations),
                    false,
                    ObjectMapper.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    private static @Nullable Class<?> foreignBaseOf(@Nullable Class<?> type) {
        if (type == null
                || (type.getName().contains(DATABIND) && !type.getName().startsWith(OWN_DATABIND))) {
            return type;
        }
        Class<?> base = foreignBaseOf(type.getSuperclass());
        for (Class<?> implemented : type.getInterfaces()) {
            base = base != null ? base : foreignBaseOf(implemented);
        }
        return base;
    }

    /** The mapper class of the other Jackson, if the type or one that it declares needs that. */
    static @Nullable Class<?> mapperNeededBy(Type root) {
        Set<Type> seen = new HashSet<>();
        Deque<Type> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            Type type = open.remove();
            if (type instanceof ParameterizedType generic) {
                open.add(generic.getRawType());
                Collections.addAll(open, generic.getActualTypeArguments());
            } else if (type instanceof WildcardType wildcard) {
                Collections.addAll(open, wildcard.getUpperBounds());
            } else if (type instanceof GenericArrayType array) {
                open.add(array.getGenericComponentType());
            } else if (type instanceof Class<?> raw && !Annotations.belongsToJdk(raw) && seen.add(raw)) {
                Class<?> base = foreignBaseOf(raw);
                if (base != null) {
                    return mapperBeside(base);
                }
                open.addAll(declaredBy(raw));
            }
        }
        return null;
    }

    private static List<Type> declaredBy(Class<?> type) {
        List<Type> types = new ArrayList<>();
        if (type.getName().startsWith(OWN_DATABIND)) {
            return types;
        }
        for (Field field : type.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                types.add(field.getGenericType());
            }
        }
        Type outer = type.isArray() ? type.getComponentType() : type.getGenericSuperclass();
        Collections.addAll(types, outer == null ? Object.class : outer);
        Collections.addAll(types, type.isSealed() ? type.getPermittedSubclasses() : new Type[0]);
        Annotations.within(type).forEach(annotation -> addNamed(annotation, types));
        return types;
    }

    private static void addNamed(Object value, List<Type> types) {
        if (value instanceof Class<?> named) {
            Class<?> own = counterpartOf(named);
            types.add(own == null ? named : own);
        } else if (value instanceof Object[] values) {
            for (Object each : values) {
                addNamed(each, types);
            }
        } else if (value instanceof Annotation annotation) {
            for (Method attribute : annotation.annotationType().getDeclaredMethods()) {
                Object given = valueOf(attribute, annotation);
                if (!given.equals(attribute.getDefaultValue())) {
                    addNamed(given, types);
                }
            }
        }
    }

    private static Class<?> mapperBeside(Class<?> base) {
        String name = base.getName().substring(0, base.getName().indexOf(DATABIND)) + DATABIND + "ObjectMapper";
        try {
            return Class.forName(name, true, base.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new InvalidTypesException("There is " + base.getName() + ", and no " + name + ".", e);
        }
    }
}
