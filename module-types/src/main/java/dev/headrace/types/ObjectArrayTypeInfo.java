package dev.headrace.types;

import java.util.List;

/** An array of objects, such as {@code String[]} or {@code long[][]}. */
public final class ObjectArrayTypeInfo<T, C> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("unchecked")
    private ObjectArrayTypeInfo(TypeInformation<C> component) {
        super((Class<T>) component.getTypeClass().arrayType(), List.of(component));
    }

    public static <T, C> ObjectArrayTypeInfo<T, C> getInfoFor(Class<T> arrayClass, TypeInformation<C> component) {
        if (arrayClass.componentType() != component.getTypeClass()) {
            throw new InvalidTypesException(arrayClass.getTypeName() + " is not an array of " + component + ".");
        }
        return getInfoFor(component);
    }

    public static <T, C> ObjectArrayTypeInfo<T, C> getInfoFor(TypeInformation<C> component) {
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
