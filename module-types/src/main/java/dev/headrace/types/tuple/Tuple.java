package dev.headrace.types.tuple;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Arrays;
import java.util.StringJoiner;

/** A fixed number of public, mutable fields, {@code f0} onwards. Any field may be null. */
public abstract class Tuple implements Serializable {
    private static final long serialVersionUID = 1L;

    public static final int MAX_ARITY = 25;

    Tuple() {}

    public static Class<? extends Tuple> getTupleClass(int arity) {
        return TupleClasses.withArity(arity);
    }

    /** A tuple of the given arity whose fields are null. */
    public static Tuple newInstance(int arity) {
        return TupleClasses.newInstance(arity);
    }

    public abstract int getArity();

    @SuppressWarnings("TypeParameterUnusedInFormals")
    public abstract <T> T getField(int position);

    /** As {@link #getField}, but throws {@link NullPointerException} if the field is null. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public <T> T getFieldNotNull(int position) {
        return requireNonNull(getField(position), () -> "Field " + position + " of " + this + " is null.");
    }

    public abstract <T> void setField(T value, int position);

    /** A shallow copy. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public abstract <T extends Tuple> T copy();

    final IndexOutOfBoundsException noSuchField(int position) {
        return new IndexOutOfBoundsException("A Tuple" + getArity() + " has no field " + position + ".");
    }

    /** The fields as {@code (a,1,[2, 3])}. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",", "(", ")");
        for (int i = 0; i < getArity(); i++) {
            Object field = getField(i);
            if (field != null && field.getClass().isArray()) {
                // Wrapping lets one call print primitive and nested arrays alike.
                String wrapped = Arrays.deepToString(new Object[] {field});
                text.add(wrapped.substring(1, wrapped.length() - 1));
            } else {
                text.add(String.valueOf(field));
            }
        }
        return text.toString();
    }
}
