package dev.headrace.types;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides whether a class is fully described by its fields, and lists them. */
final class PojoShape {
    /** The handles of more fields might not fit one class initializer. */
    private static final int MAX_FIELDS = 1_400;

    private PojoShape() {}

    /** Why the class cannot be rebuilt from its fields, or null if it can. */
    static @Nullable String obstacle(Class<?> type) {
        if (type.isRecord()) {
            return null;
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            return "it is abstract";
        }
        if (type.isHidden()) {
            return "it is a lambda";
        }
        String hidden = hiddenState(type);
        if (hidden != null) {
            return hidden;
        }
        List<Field> fields = storedFields(type);
        for (Field field : fields) {
            if (field.isSynthetic()) {
                return "it is an inner class, which holds on to its surroundings";
            }
        }
        if (fields.size() > MAX_FIELDS) {
            return "it has more than " + MAX_FIELDS + " fields";
        }
        return constructor(type) == null ? "it has no constructor that takes nothing, or that takes its fields" : null;
    }

    /** Why the class has state beyond its stored fields, or null if it has none. */
    static @Nullable String hiddenState(Class<?> type) {
        for (Class<?> part = type; part != null; part = part.getSuperclass()) {
            if (belongsToJdk(part) && (part == type || holdsState(part))) {
                return "its state is inside the JDK class " + part.getName();
            }
        }
        return keepsTransientState(type) ? "it keeps state in transient fields" : null;
    }

    static boolean belongsToJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    private static boolean holdsState(Class<?> jdkClass) {
        // These keep only caches and counters in their fields.
        if (jdkClass == java.util.AbstractList.class || jdkClass == java.util.AbstractMap.class) {
            return false;
        }
        for (Field field : jdkClass.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                return true;
            }
        }
        return false;
    }

    /** The fields and the method that writes them may be in different classes of the hierarchy. */
    private static boolean keepsTransientState(Class<?> type) {
        List<Class<?>> parts = new ArrayList<>();
        boolean hasTransient = false;
        for (Class<?> part = type; part != null && !belongsToJdk(part); part = part.getSuperclass()) {
            parts.add(part);
            for (Field field : part.getDeclaredFields()) {
                hasTransient |= (field.getModifiers() & (Modifier.TRANSIENT | Modifier.STATIC)) == Modifier.TRANSIENT;
            }
        }
        if (!hasTransient) {
            return false;
        }
        if (Externalizable.class.isAssignableFrom(type)
                || ((Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                        && storedFields(type).stream()
                                .allMatch(field -> field.getType().isPrimitive()))) {
            return true;
        }
        return Serializable.class.isAssignableFrom(type)
                && parts.stream()
                        .flatMap(part -> Arrays.stream(part.getDeclaredMethods()))
                        .anyMatch(method -> method.getName().equals("writeObject")
                                || method.getName().equals("writeReplace"));
    }

    static @Nullable Constructor<?> constructor(Class<?> type) {
        List<Class<?>> all = new ArrayList<>();
        List<Class<?>> finals = new ArrayList<>();
        for (Field field : type.isRecord() ? components(type) : storedFields(type)) {
            all.add(field.getType());
            if (Modifier.isFinal(field.getModifiers())) {
                finals.add(field.getType());
            }
        }
        for (List<Class<?>> wanted : type.isRecord() ? List.of(all) : List.of(List.<Class<?>>of(), all, finals)) {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                List<Class<?>> parameters = List.of(constructor.getParameterTypes());
                if (type.isRecord() ? parameters.equals(wanted) : isPermutation(parameters, wanted)) {
                    return constructor;
                }
            }
        }
        return null;
    }

    private static boolean isPermutation(List<Class<?>> these, List<Class<?>> those) {
        List<Class<?>> rest = new ArrayList<>(those);
        for (Class<?> type : these) {
            rest.remove(type);
        }
        return these.size() == those.size() && rest.isEmpty();
    }

    static List<PojoField> fields(
            Class<?> type, List<TypeInformation<?>> typeArguments, Map<String, TypeInformation<?>> statedTypes) {
        TypeScope scope = TypeScope.of(type, typeArguments);
        List<PojoField> fields = new ArrayList<>();
        for (Field field : type.isRecord() ? components(type) : storedFields(type)) {
            TypeInformation<?> stated = statedTypes.get(field.getName());
            fields.add(new PojoField(field, stated == null ? describe(field, scope) : stated));
        }
        return List.copyOf(fields);
    }

    private static TypeInformation<?> describe(Field field, TypeScope scope) {
        TypeInformation<?> declared = scope.describe(field.getGenericType());
        TypeInfo annotation = field.getAnnotation(TypeInfo.class);
        if (annotation == null || field.getType().isPrimitive()) {
            return declared;
        }
        return TypeCatalog.fromFactory(
                annotation.value(),
                field.getGenericType(),
                TypeCatalog.byParameter(field.getType(), scope.describeArguments(field.getGenericType())));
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

    static List<Field> storedFields(@Nullable Class<?> type) {
        if (type == null || belongsToJdk(type)) {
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
