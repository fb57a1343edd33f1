package dev.headrace.serializers.binding;

import dev.headrace.serializers.access.FieldAccessors;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.CompositeType;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the named columns of a file or table to the fields of a record, POJO, tuple or row. Names match whatever their
 * letter case, spaces, underscores and hyphens. It may be shared between threads.
 */
public final class RecordBinding<T> {
    private static final int SEVERAL = -2;

    private final Shape shape;
    private final List<String> names;
    private final Map<String, Integer> exactNames = new HashMap<>();
    private final Map<String, Integer> looseNames = new HashMap<>();
    private final int[] primitives;
    private final Assembler assembler;
    private volatile @Nullable List<FieldAccessor<Object, Object>> getters;

    private RecordBinding(CompositeType<T> type, List<String> names) {
        Shape whole = Shapes.of(type);
        Shape constructed = whole.constructed();
        shape = constructed == null ? whole : constructed;
        this.names = names;
        for (int field = 0; field < names.size(); field++) {
            exactNames.put(names.get(field), field);
            looseNames.merge(loose(names.get(field)), field, (first, second) -> SEVERAL);
        }
        primitives = IntStream.range(0, names.size()).filter(this::isPrimitive).toArray();
        assembler = Assembler.of(shape, names.size());
    }

    public static <T> RecordBinding<T> of(TypeInformation<T> type) {
        if (!(type instanceof CompositeType<T> composite)) {
            throw new InvalidTypesException(
                    "Columns cannot be bound to " + type + ", which has no known fields. Use a record or a POJO.");
        }
        List<String> names = List.of(composite.getFieldNames());
        if (Set.copyOf(names).size() < names.size()) {
            throw new InvalidTypesException("Two fields of " + type + " have one name: " + names + ".");
        }
        return new RecordBinding<>(composite, names);
    }

    /** What is left of a name when its spelling is set aside. */
    public static String loose(String name) {
        StringBuilder kept = new StringBuilder(name.length());
        Normalizer.normalize(name, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(c -> c != '_' && c != '-' && !Character.isWhitespace(c))
                .filter(c -> Character.getType(c) != Character.FORMAT)
                .forEach(kept::appendCodePoint);
        return kept.toString();
    }

    public List<String> names() {
        return names;
    }

    public TypeInformation<?> typeAt(int field) {
        return shape.members().get(field).type();
    }

    public boolean isPrimitive(int field) {
        return shape.members().get(field).carrier().isPrimitive();
    }

    /** The field that a column of this name fills, or -1. Fields that differ only in spelling need their exact names. */
    public int fieldOf(String column) {
        Integer exact = exactNames.get(column);
        return exact != null ? exact : Math.max(-1, looseNames.getOrDefault(loose(column), -1));
    }

    /**
     * For each field, the index of its column. Other columns are ignored.
     *
     * @throws IllegalArgumentException if a field has no column, or two
     */
    public int[] columnsIn(List<String> columns) {
        int[] columnOfField = new int[names.size()];
        Arrays.fill(columnOfField, -1);
        for (int column = 0; column < columns.size(); column++) {
            int field = fieldOf(columns.get(column));
            if (field >= 0 && columnOfField[field] >= 0) {
                throw new IllegalArgumentException("the columns \"%s\" and \"%s\" both match the field %s; rename one"
                        .formatted(columns.get(columnOfField[field]), columns.get(column), names.get(field)));
            }
            if (field >= 0) {
                columnOfField[field] = column;
            }
        }
        List<String> missing = new ArrayList<>();
        for (int field = 0; field < columnOfField.length; field++) {
            if (columnOfField[field] < 0) {
                missing.add(names.get(field));
            }
        }
        if (!missing.isEmpty()) {
            throw new IllegalArgumentException("there is no column for %s of %s; the columns are %s"
                    .formatted(
                            String.join(", ", missing),
                            shape.type().getTypeClass().getSimpleName(),
                            columns));
        }
        return columnOfField;
    }

    /**
     * A value of one element per field, each of the field's own class or its box. The array is not kept.
     *
     * @throws IllegalArgumentException for a null in place of a primitive
     */
    @SuppressWarnings("unchecked")
    public T create(@Nullable Object[] values) {
        for (int field : primitives) {
            if (values[field] == null) {
                throw new IllegalArgumentException(
                        "the field %s has no value, which a primitive needs; declare it as %s to allow that"
                                .formatted(
                                        names.get(field),
                                        typeAt(field).getTypeClass().getSimpleName()));
            }
        }
        return (T) assembler.assemble(values);
    }

    public @Nullable Object get(T value, int field) {
        List<FieldAccessor<Object, Object>> known = getters;
        if (known == null) {
            known = IntStream.range(0, names.size())
                    .mapToObj(position -> FieldAccessors.generate(shape, position))
                    .toList();
            getters = known;
        }
        return known.get(field).get(value);
    }
}
