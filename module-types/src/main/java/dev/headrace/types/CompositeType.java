package dev.headrace.types;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A type made of named fields in a fixed order. */
public abstract class CompositeType<T> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    CompositeType(Class<T> typeClass, List<? extends TypeInformation<?>> typeArguments) {
        super(typeClass, typeArguments);
    }

    static String[] numberedNames(int arity) {
        String[] names = new String[arity];
        for (int i = 0; i < arity; i++) {
            names[i] = "f" + i;
        }
        return names;
    }

    @Override
    public abstract int getArity();

    @Override
    public final int getTotalFields() {
        return totalFields(new HashSet<>());
    }

    private int totalFields(Set<CompositeType<?>> enclosing) {
        if (!enclosing.add(this)) {
            return 1;
        }
        int total = 0;
        for (int i = 0; i < getArity(); i++) {
            TypeInformation<?> field = getTypeAt(i);
            total += field instanceof CompositeType<?> nested ? nested.totalFields(enclosing) : field.getTotalFields();
        }
        enclosing.remove(this);
        return total;
    }

    public abstract String[] getFieldNames();

    public abstract <X> TypeInformation<X> getTypeAt(int position);

    /** The type of the field at a path such as {@code "customer.age"}. */
    public final <X> TypeInformation<X> getTypeAt(String path) {
        return this.<X>createFieldAccessor(path).fieldType();
    }

    /** The position of the field, or -1. Where a field hides an inherited one, the hiding field is meant. */
    public final int getFieldIndex(String name) {
        return Arrays.asList(getFieldNames()).lastIndexOf(name);
    }

    public final boolean hasField(String name) {
        return getFieldIndex(name) >= 0;
    }
}
