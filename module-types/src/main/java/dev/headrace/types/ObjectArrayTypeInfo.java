package dev.headrace.types;

import java.util.List;

/** An array of objects, such as {@code String[]} or {@code long[][]}. */
public final class ObjectArrayTypeInfo<C> extends TypeInformation<C[]> {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("unchecked")
    private ObjectArrayTypeInfo(TypeInformation<C> component) {
        super((Class<C[]>) component.getTypeClass().arrayType(), List.of(component));
    }

    public static <C> ObjectArrayTypeInfo<C> getInfoFor(TypeInformation<C> component) {
        return new ObjectArrayTypeInfo<>(component);
    }

    @SuppressWarnings("unchecked")
    public TypeInformation<C> getComponentInfo() {
        return (TypeInformation<C>) getTypeArguments().get(0);
    }

    @Override
    public String toString() {
        return getComponentInfo() + "[]";
    }
}
