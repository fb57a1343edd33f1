package dev.headrace.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record, or a class described by its fields. A record's components are in declaration order. A class's fields, other
 * than static and transient ones, come ancestors first and by name within each class.
 */
public final class PojoTypeInfo<T> extends CompositeType<T> {
    private static final long serialVersionUID = 1L;

    // Worked out on first use, so that describing a type that contains itself ends. A race only repeats the work.
    private transient @Nullable List<PojoField> fields;

    PojoTypeInfo(Class<T> type, List<? extends TypeInformation<?>> typeArguments) {
        super(type, typeArguments);
    }

    public List<PojoField> getFields() {
        List<PojoField> known = fields;
        if (known == null) {
            known = PojoShape.fields(getTypeClass(), getTypeArguments());
            fields = known;
        }
        return known;
    }

    public PojoField getPojoFieldAt(int position) {
        return getFields().get(position);
    }

    @Override
    public int getArity() {
        return getFields().size();
    }

    @Override
    public String[] getFieldNames() {
        return getFields().stream().map(field -> field.getField().getName()).toArray(String[]::new);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <X> TypeInformation<X> getTypeAt(int position) {
        return (TypeInformation<X>) getPojoFieldAt(position).getTypeInformation();
    }
}
