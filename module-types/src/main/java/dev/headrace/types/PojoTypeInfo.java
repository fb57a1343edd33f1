package dev.headrace.types;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record, or a class described by its fields. A record's components are in declaration order. A class's fields, other
 * than static and transient ones, come ancestors first and by name within each class.
 */
public final class PojoTypeInfo<T> extends CompositeType<T> {
    private static final long serialVersionUID = 1L;

    private final Map<String, TypeInformation<?>> statedTypes;

    // Worked out on first use, so that describing a type that contains itself ends. A race only repeats the work.
    private transient @Nullable List<PojoField> fields;

    PojoTypeInfo(
            Class<T> type,
            List<? extends TypeInformation<?>> typeArguments,
            Map<String, TypeInformation<?>> statedTypes) {
        super(type, typeArguments);
        this.statedTypes = Map.copyOf(statedTypes);
    }

    public List<PojoField> getFields() {
        List<PojoField> known = fields;
        if (known == null) {
            known = PojoShape.fields(getTypeClass(), getTypeArguments(), statedTypes);
            fields = known;
        }
        return known;
    }

    /** The field types that were given to {@link Types#POJO(Class, Map)}, and not extracted. */
    public Map<String, TypeInformation<?>> getStatedTypes() {
        return statedTypes;
    }

    /** The constructor that makes instances: a record's canonical one, one without arguments, or one that takes the fields. */
    public Constructor<?> getConstructor() {
        return requireNonNull(PojoShape.constructor(getTypeClass()));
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
        String[] names = new String[getArity()];
        for (int i = 0; i < names.length; i++) {
            names[i] = getPojoFieldAt(i).getField().getName();
        }
        return names;
    }

    @Override
    @SuppressWarnings("unchecked")
    public <X> TypeInformation<X> getTypeAt(int position) {
        return (TypeInformation<X>) getPojoFieldAt(position).getTypeInformation();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PojoTypeInfo<?> that && super.equals(that) && statedTypes.equals(that.statedTypes);
    }

    @Override
    public int hashCode() {
        return 31 * super.hashCode() + statedTypes.hashCode();
    }
}
