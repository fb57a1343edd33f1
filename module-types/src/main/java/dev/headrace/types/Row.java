package dev.headrace.types;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Any number of mutable, nullable fields and a {@link RowKind}.
 *
 * <p>A row from {@link #withNames} has fields by name only, and gains one whenever a new name is set. Any other has a
 * fixed number of fields by position. A row that has passed through a {@link RowTypeInfo} answers to both.
 */
@SuppressWarnings("TypeParameterUnusedInFormals")
public final class Row implements Serializable {
    private static final long serialVersionUID = 1L;

    private RowKind kind;
    private @Nullable Object[] values;
    // Shared between rows, and so never changed, unless the row is by name only.
    private final @Nullable Map<String, Integer> positions;
    private final boolean byNameOnly;

    public Row(int arity) {
        this(RowKind.INSERT, arity);
    }

    public Row(RowKind kind, int arity) {
        this(kind, new Object[arity], null, false);
    }

    Row(RowKind kind, @Nullable Object[] values, @Nullable Map<String, Integer> positions, boolean byNameOnly) {
        this.kind = requireNonNull(kind, "A row needs a kind.");
        this.values = values;
        this.positions = positions;
        this.byNameOnly = byNameOnly;
    }

    public static Row withPositions(int arity) {
        return new Row(arity);
    }

    public static Row withPositions(RowKind kind, int arity) {
        return new Row(kind, arity);
    }

    public static Row withNames() {
        return withNames(RowKind.INSERT);
    }

    public static Row withNames(RowKind kind) {
        return new Row(kind, new Object[0], new HashMap<>(), true);
    }

    public static Row of(@Nullable Object... values) {
        return ofKind(RowKind.INSERT, values);
    }

    public static Row ofKind(RowKind kind, @Nullable Object... values) {
        return new Row(kind, Arrays.copyOf(values, values.length, Object[].class), null, false);
    }

    /** A shallow copy. */
    public static Row copy(Row row) {
        return new Row(
                row.kind,
                row.values.clone(),
                row.byNameOnly ? new HashMap<>(row.names()) : row.positions,
                row.byNameOnly);
    }

    /** A row of the fields at the given positions. */
    public static Row project(Row row, int[] positions) {
        Row projected = new Row(row.kind, positions.length);
        for (int i = 0; i < positions.length; i++) {
            projected.values[i] = row.getField(positions[i]);
        }
        return projected;
    }

    /** A row of the fields with the given names. */
    public static Row project(Row row, String[] names) {
        Row projected = withNames(row.kind);
        for (String name : names) {
            projected.setField(name, row.getField(name));
        }
        return projected;
    }

    /** The fields of all the rows, one after another, with the kind of the first. */
    public static Row join(Row first, Row... others) {
        List<@Nullable Object> joined = new ArrayList<>(Arrays.asList(first.byPosition()));
        for (Row other : others) {
            Collections.addAll(joined, other.byPosition());
        }
        return ofKind(first.kind, joined.toArray());
    }

    public RowKind getKind() {
        return kind;
    }

    public void setKind(RowKind kind) {
        this.kind = requireNonNull(kind, "A row needs a kind.");
    }

    public int getArity() {
        return values.length;
    }

    public @Nullable Object getField(int position) {
        return byPosition()[position];
    }

    /** The field of that name. In a row by name only, a field that was never set is null. */
    public @Nullable Object getField(String name) {
        return byNameOnly && !names().containsKey(name) ? null : values[positionOf(name)];
    }

    @SuppressWarnings({"unchecked", "NullAway"})
    public <T> T getFieldAs(int position) {
        return (T) getField(position);
    }

    @SuppressWarnings({"unchecked", "NullAway"})
    public <T> T getFieldAs(String name) {
        return (T) getField(name);
    }

    public void setField(int position, @Nullable Object value) {
        byPosition()[position] = value;
    }

    public void setField(String name, @Nullable Object value) {
        if (byNameOnly && names().putIfAbsent(name, values.length) == null) {
            values = Arrays.copyOf(values, values.length + 1);
        }
        values[positionOf(name)] = value;
    }

    /** The names of a row by name only, and, if asked for, those of a row that has positions too. Otherwise null. */
    public @Nullable Set<String> getFieldNames(boolean includeNamedPositions) {
        return positions != null && (byNameOnly || includeNamedPositions)
                ? Collections.unmodifiableSet(positions.keySet())
                : null;
    }

    /** Sets every field to null, or removes them all from a row by name only. */
    public void clear() {
        if (byNameOnly) {
            names().clear();
        }
        values = new Object[byNameOnly ? 0 : values.length];
    }

    boolean isByNameOnly() {
        return byNameOnly;
    }

    private @Nullable Object[] byPosition() {
        if (byNameOnly) {
            throw new IllegalArgumentException("A row from Row.withNames() has no positions; use the field's name.");
        }
        return values;
    }

    private Map<String, Integer> names() {
        if (positions == null) {
            throw new IllegalArgumentException(
                    "This row has no field names; use a position, or give the stream a type from Types.ROW_NAMED.");
        }
        return positions;
    }

    private int positionOf(String name) {
        Integer position = names().get(name);
        if (position == null) {
            throw new IllegalArgumentException(
                    "The row has no field \"" + name + "\"; its fields are " + names().keySet() + ".");
        }
        return position;
    }

    /** The fields as a list or, for a row by name only, a map. */
    private Object content() {
        if (!byNameOnly) {
            return Arrays.asList(values);
        }
        Map<String, @Nullable Object> byName = new HashMap<>();
        names().forEach((name, position) -> byName.put(name, values[position]));
        return byName;
    }

    /** Rows are equal if their kinds and fields are. Arrays, also inside lists and maps, count by their elements. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row that
                && kind == that.kind
                && Objects.equals(unfold(content()), unfold(that.content()));
    }

    @Override
    public int hashCode() {
        return 31 * kind.toByteValue() + Objects.hashCode(unfold(content()));
    }

    /** The kind and the fields, as {@code +I[a, 1]} or {@code +I{name=a}}. */
    @Override
    public String toString() {
        return kind.shortString() + unfold(content());
    }

    /** The value with each array in it turned into a list, which compares, hashes and prints by content. */
    private static @Nullable Object unfold(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, content) -> entries.put(unfold(key), unfold(content)));
            return entries;
        }
        Object sequence = value instanceof List<?> list ? list.toArray() : value;
        if (sequence == null || !sequence.getClass().isArray()) {
            return value;
        }
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < java.lang.reflect.Array.getLength(sequence); i++) {
            elements.add(unfold(java.lang.reflect.Array.get(sequence, i)));
        }
        return elements;
    }
}
