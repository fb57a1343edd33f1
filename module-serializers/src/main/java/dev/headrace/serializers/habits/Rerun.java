package dev.headrace.serializers.habits;

import dev.headrace.types.BasicTypeInfo;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the constructor that takes an instance's fields once more, for a second instance to take derived fields from. */
final class Rerun {
    private final Constructor<?> constructor;
    private final List<Field> parameters = new ArrayList<>();
    private final ConstructorFlow flow;

    private Rerun(Constructor<?> constructor, List<Field> fields) {
        this.constructor = constructor;
        ConstructorBinding.of(constructor, fields).forEach(position -> parameters.add(fields.get(position)));
        flow = new ConstructorFlow(constructor);
    }

    /** Null unless a constructor takes all the fields, or all the final ones. */
    static @Nullable Rerun of(Class<?> type, List<Field> fields) {
        List<Field> finals = fields.stream()
                .filter(field -> Modifier.isFinal(field.getModifiers()))
                .toList();
        for (List<Field> wanted : List.of(fields, finals)) {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                if (sorted(Arrays.stream(constructor.getParameterTypes()))
                        .equals(sorted(wanted.stream().map(Field::getType)))) {
                    return new Rerun(constructor, wanted);
                }
            }
        }
        return null;
    }

    private static List<String> sorted(Stream<Class<?>> classes) {
        return classes.map(Class::getName).sorted().toList();
    }

    ConstructorFlow flow() {
        return flow;
    }

    /** Null if the constructor refuses its own output. */
    @Nullable
    Object twinOf(Object instance) {
        @Nullable Object[] arguments = new Object[parameters.size()];
        for (int i = 0; i < arguments.length; i++) {
            Object value = Reflection.get(parameters.get(i), instance);
            arguments[i] = flow.changesArguments() ? spareCopyOf(value) : value;
        }
        Reflection.opened(constructor);
        try {
            return Reflection.call(constructor, null, arguments);
        } catch (RuntimeException e) {
            return null;
        }
    }

    /** Null for a mutable object that cannot be copied here. */
    private static @Nullable Object spareCopyOf(@Nullable Object value) {
        if (value instanceof Collection<?> elements) {
            return value instanceof Set<?> ? new LinkedHashSet<>(elements) : new ArrayList<>(elements);
        } else if (value instanceof Map<?, ?> map) {
            return new LinkedHashMap<>(map);
        } else if (value != null && value.getClass().isArray()) {
            Object copy = Array.newInstance(value.getClass().componentType(), Array.getLength(value));
            System.arraycopy(value, 0, copy, 0, Array.getLength(value));
            return copy;
        }
        return value == null || value instanceof Enum<?> || BasicTypeInfo.getInfoFor(value.getClass()) != null
                ? value
                : null;
    }

    /** Whether the constructor left the values as they were, so that what it derived from them is right. */
    boolean agree(Object instance, Object twin) {
        return parameters.stream()
                .allMatch(field -> Objects.deepEquals(Reflection.get(field, instance), Reflection.get(field, twin)));
    }
}
