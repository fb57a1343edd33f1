package dev.headrace.types;

import dev.headrace.types.tuple.Tuple;
import java.util.Arrays;
import java.util.List;

/** One of {@code Tuple0} to {@code Tuple25}. */
public final class TupleTypeInfo<T extends Tuple> extends CompositeType<T> {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("unchecked")
    public TupleTypeInfo(TypeInformation<?>... fieldTypes) {
        super((Class<T>) Tuple.getTupleClass(fieldTypes.length), List.of(fieldTypes));
    }

    @Override
    public int getArity() {
        return getTypeArguments().size();
    }

    @Override
    public String[] getFieldNames() {
        String[] names = new String[getArity()];
        Arrays.setAll(names, position -> "f" + position);
        return names;
    }

    @Override
    @SuppressWarnings("unchecked")
    public <X> TypeInformation<X> getTypeAt(int position) {
        return (TypeInformation<X>) getTypeArguments().get(position);
    }
}
