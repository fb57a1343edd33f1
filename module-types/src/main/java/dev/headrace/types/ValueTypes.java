package dev.headrace.types;

import dev.headrace.types.tuple.Tuple;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that covers some values. */
final class ValueTypes {
    /** Deeper contents count as erased, which also ends the search in a collection that contains itself. */
    private static final int MAX_NESTING = 16;

    private ValueTypes() {}

    static TypeInformation<?> covering(Collection<?> values, int depth) {
        List<Object> present = new ArrayList<>(values);
        present.removeAll(Collections.singleton(null));
        if (present.isEmpty() || depth > MAX_NESTING) {
            return GenericTypeInfo.UNKNOWN;
        }
        Class<?> common = commonClass(present);
        if (common == List.class || common == Set.class) {
            List<Object> elements = new ArrayList<>();
            present.forEach(value -> elements.addAll((Collection<?>) value));
            return TypeCatalog.describe(common, List.of(covering(elements, depth + 1)));
        }
        if (common == Map.class) {
            List<Object> keys = new ArrayList<>();
            List<Object> contents = new ArrayList<>();
            for (Object value : present) {
                keys.addAll(((Map<?, ?>) value).keySet());
                contents.addAll(((Map<?, ?>) value).values());
            }
            return new MapTypeInfo<>(covering(keys, depth + 1), covering(contents, depth + 1));
        }
        if (common.getSuperclass() == Tuple.class) {
            int arity = common.getTypeParameters().length;
            return new TupleTypeInfo<>(columns(present, arity, (value, i) -> ((Tuple) value).getField(i), depth));
        }
        return common == Row.class ? coveringRows(present, depth) : TypeExtractor.getForClass(common);
    }

    private static TypeInformation<?> coveringRows(List<Object> rows, int depth) {
        Row first = (Row) rows.get(0);
        List<String> names = namesOf(first);
        for (Object value : rows) {
            Row row = (Row) value;
            if (row.isByNameOnly()
                    || row.getArity() != first.getArity()
                    || !namesOf(row).equals(names)) {
                return new GenericTypeInfo<>(Row.class);
            }
        }
        TypeInformation<?>[] fields = columns(rows, first.getArity(), (value, i) -> ((Row) value).getField(i), depth);
        return names.isEmpty() ? new RowTypeInfo(fields) : new RowTypeInfo(fields, names.toArray(new String[0]));
    }

    private static List<String> namesOf(Row row) {
        return List.copyOf(Objects.requireNonNullElse(row.getFieldNames(true), Set.of()));
    }

    private static TypeInformation<?>[] columns(
            List<Object> values, int arity, BiFunction<Object, Integer, @Nullable Object> field, int depth) {
        TypeInformation<?>[] types = new TypeInformation<?>[arity];
        for (int i = 0; i < arity; i++) {
            List<@Nullable Object> column = new ArrayList<>();
            for (Object value : values) {
                column.add(field.apply(value, i));
            }
            types[i] = covering(column, depth + 1);
        }
        return types;
    }

    private static Class<?> commonClass(List<Object> values) {
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (Object value : values) {
            classes.add(TypeExtractor.classOf(value));
        }
        Class<?> first = classes.iterator().next();
        for (Class<?> candidate = first; candidate != null; candidate = candidate.getSuperclass()) {
            if (candidate != Object.class
                    && candidate != Record.class
                    && candidate != Enum.class
                    && coversAll(candidate, classes)) {
                return candidate;
            }
        }
        Deque<Class<?>> interfaces = new ArrayDeque<>(List.of(first.getInterfaces()));
        while (!interfaces.isEmpty()) {
            Class<?> candidate = interfaces.remove();
            if (candidate.isSealed() && !PojoShape.belongsToJdk(candidate) && coversAll(candidate, classes)) {
                return candidate;
            }
            interfaces.addAll(List.of(candidate.getInterfaces()));
        }
        return Object.class;
    }

    private static boolean coversAll(Class<?> candidate, Set<Class<?>> classes) {
        for (Class<?> type : classes) {
            if (!candidate.isAssignableFrom(type)) {
                return false;
            }
        }
        return true;
    }
}
