package dev.headrace.types;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides whether a class is fully described by its fields, and lists them. */
final class PojoShape {
    private PojoShape() {}

    /** Why the class cannot be rebuilt from its fields, or null if it can. */
    static @Nullable String obstacle(Class<?> type) {
        if (type.isRecord()) {
            return null;
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            return "it is abstract";
        }
        for (Class<?> part = type; part != null; part = part.getSuperclass()) {
            if (belongsToJdk(part) && (part == type || part != Object.class)) {
                return "its state is inside the JDK class " + part.getName();
            }
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) {
                return null;
            }
        }
        return "it has no constructor without arguments";
    }

    private static boolean belongsToJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    static List<PojoField> fields(Class<?> type, List<TypeInformation<?>> typeArguments) {
        TypeScope scope = TypeScope.of(type, typeArguments);
        List<PojoField> fields = new ArrayList<>();
        for (Field field : type.isRecord() ? components(type) : storedFields(type)) {
            fields.add(new PojoField(field, scope.describe(field.getGenericType())));
        }
        return List.copyOf(fields);
    }

    private static List<Field> components(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            try {
                fields.add(type.getDeclaredField(component.getName()));
            } catch (NoSuchFieldException e) {
                throw new InvalidTypesException(
                        "The record " + type.getName() + " has no field for its component " + component.getName() + ".",
                        e);
            }
        }
        return fields;
    }

    private static List<Field> storedFields(@Nullable Class<?> type) {
        if (type == null) {
            return new ArrayList<>();
        }
        // Reflection promises no order, and the bytes must not depend on the JVM.
        Map<String, Field> byName = new TreeMap<>();
        for (Field field : type.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                byName.put(field.getName(), field);
            }
        }
        List<Field> fields = storedFields(type.getSuperclass());
        fields.addAll(byName.values());
        return fields;
    }
}
