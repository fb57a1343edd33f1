package dev.headrace.types;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A {@link Row} whose fields have known names and types. */
public final class RowTypeInfo extends CompositeType<Row> {
    private static final long serialVersionUID = 1L;

    private final LinkedHashMap<String, Integer> positions = new LinkedHashMap<>();
    private final String[] names;

    /** A row whose fields are named {@code f0} onwards. */
    public RowTypeInfo(TypeInformation<?>... types) {
        this(types, numberedNames(types.length));
    }

    public RowTypeInfo(TypeInformation<?>[] types, String[] names) {
        super(Row.class, List.of(types));
        this.names = names.clone();
        for (int i = 0; i < names.length; i++) {
            positions.put(requireNonNull(names[i], "A field's name is null."), i);
        }
        if (names.length != types.length || positions.size() != types.length) {
            throw new InvalidTypesException("A row of " + types.length + " fields needs as many different names, not "
                    + Arrays.toString(names) + ".");
        }
    }

    @Override
    public int getArity() {
        return names.length;
    }

    @Override
    public String[] getFieldNames() {
        return names.clone();
    }

    public TypeInformation<?>[] getFieldTypes() {
        return getTypeArguments().toArray(new TypeInformation<?>[0]);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <X> TypeInformation<X> getTypeAt(int position) {
        return (TypeInformation<X>) getTypeArguments().get(position);
    }

    /** A row of nulls that answers to this type's positions and names. */
    public Row createRow() {
        return new Row(RowKind.INSERT, new Object[names.length], positions, false);
    }

    /** The field that this type has at {@code position}, whether the row is by position or by name. */
    public @Nullable Object getField(Row row, int position) {
        return row.isByNameOnly() ? row.getField(names[position]) : fitting(row).getField(position);
    }

    /** Sets the field that {@link #getField} reads. */
    public void setField(Row row, int position, @Nullable Object value) {
        if (row.isByNameOnly()) {
            row.setField(names[position], value);
        } else {
            row.setField(position, value);
        }
    }

    /** Returns the row, or throws {@link InvalidTypesException} if its fields are not this type's. */
    public Row fitting(Row row) {
        Set<String> given = row.getFieldNames(false);
        if (given == null ? row.getArity() != names.length : !positions.keySet().containsAll(given)) {
            throw new InvalidTypesException(
                    "A row with " + (given == null ? row.getArity() + " fields" : "the fields " + given)
                            + " does not fit its type, " + this + ".");
        }
        return row;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowTypeInfo that && super.equals(that) && Arrays.equals(names, that.names);
    }

    @Override
    public int hashCode() {
        return 31 * super.hashCode() + Arrays.hashCode(names);
    }

    @Override
    public String toString() {
        StringJoiner fields = new StringJoiner(", ", "Row(", ")");
        for (int i = 0; i < names.length; i++) {
            fields.add(names[i] + ": " + getTypeAt(i));
        }
        return fields.toString();
    }
}
