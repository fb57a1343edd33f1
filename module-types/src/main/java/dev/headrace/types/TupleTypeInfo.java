package dev.headrace.types;

import dev.headrace.types.tuple.Tuple;
import java.util.Arrays;
import java.util.List;

/** One of {@code Tuple0} to {@code Tuple25}, or a subclass that adds no fields. */
public final class TupleTypeInfo<T extends Tuple> extends CompositeType<T> {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("unchecked")
    public TupleTypeInfo(TypeInformation<?>... fieldTypes) {
        super((Class<T>) Tuple.getTupleClass(fieldTypes.length), List.of(fieldTypes));
    }

    public TupleTypeInfo(Class<T> type, TypeInformation<?>... fieldTypes) {
        super(type, List.of(fieldTypes));
        if (!Tuple.getTupleClass(fieldTypes.length).isAssignableFrom(type)
                || PojoShape.storedFields(type).size() != fieldTypes.length) {
            throw new InvalidTypesException(type.getName() + " is not a tuple of exactly " + fieldTypes.length
                    + " fields; describe it with TypeInformation.of.");
        }
    }

    /** The tuple of the given classes, such as {@code String.class, Long.class}. */
    public static <T extends Tuple> TupleTypeInfo<T> getBasicTupleTypeInfo(Class<?>... fieldClasses) {
        TypeInformation<?>[] fields = new TypeInformation<?>[fieldClasses.length];
        Arrays.setAll(fields, position -> TypeInformation.of(fieldClasses[position]));
        return new TupleTypeInfo<>(fields);
    }

    @Override
    public int getArity() {
        return getTypeArguments().size();
    }

    @Override
    public String[] getFieldNames() {
        return numberedNames(getArity());
    }

    @Override
    @SuppressWarnings("unchecked")
    public <X> TypeInformation<X> getTypeAt(int position) {
        return (TypeInformation<X>) getTypeArguments().get(position);
    }
}
