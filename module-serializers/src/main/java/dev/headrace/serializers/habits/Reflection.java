package dev.headrace.serializers.habits;

import dev.headrace.types.InvalidTypesException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reaches the members of users' classes. */
public final class Reflection {
    private Reflection() {}

    /** Makes the member accessible, or says which line of which module descriptor would. */
    public static <T extends AccessibleObject & java.lang.reflect.Member> T opened(T member) {
        if (!member.trySetAccessible()) {
            Class<?> owner = member.getDeclaringClass();
            throw new InvalidTypesException(("Cannot serialize %1$s: module %2$s does not open package %3$s. "
                            + "Add \"opens %3$s to dev.headrace.serializers;\" to its module-info.java.")
                    .formatted(owner.getName(), owner.getModule().getName(), owner.getPackageName()));
        }
        return member;
    }

    /** The instance fields of a class and its ancestors short of the JDK's, transient ones too, ancestors first. */
    public static List<Field> instanceFields(@Nullable Class<?> type) {
        if (type == null || isInJdk(type)) {
            return new ArrayList<>();
        }
        // Reflection promises no order.
        Map<String, Field> byName = new TreeMap<>();
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                byName.put(field.getName(), field);
            }
        }
        List<Field> fields = instanceFields(type.getSuperclass());
        fields.addAll(byName.values());
        return fields;
    }

    public static boolean isInJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    public static boolean isTransient(Field field) {
        return Modifier.isTransient(field.getModifiers());
    }

    public static @Nullable Object get(Field field, @Nullable Object instance) {
        try {
            return opened(field).get(instance);
        } catch (IllegalAccessException e) {
            throw new InvalidTypesException("Cannot read " + field + ".", e);
        }
    }

    public static void set(Field field, Object instance, @Nullable Object value) {
        try {
            opened(field).set(instance, value);
        } catch (IllegalAccessException e) {
            throw new InvalidTypesException("Cannot set " + field + ".", e);
        }
    }

    /** Calls a method or a constructor. An unchecked exception from it comes out unwrapped. */
    public static @Nullable Object call(
            java.lang.reflect.Executable code, @Nullable Object instance, @Nullable Object... arguments) {
        try {
            return opened(code) instanceof Method method
                    ? method.invoke(instance, arguments)
                    : ((Constructor<?>) code).newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new InvalidTypesException(code + " failed: " + cause, cause);
        }
    }

    /** The method that the class itself declares, or null. */
    public static @Nullable Method method(Class<?> type, String name, Class<?>... parameters) {
        try {
            return type.getDeclaredMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            return null;
        }
    }
}
