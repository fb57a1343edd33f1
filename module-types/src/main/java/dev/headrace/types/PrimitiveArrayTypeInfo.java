package dev.headrace.types;

import java.util.List;

/** An array of a primitive, such as {@code long[]}. */
public final class PrimitiveArrayTypeInfo<T> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    private PrimitiveArrayTypeInfo(Class<T> type) {
        super(type, List.of());
    }

    public static <T> PrimitiveArrayTypeInfo<T> getInfoFor(Class<T> arrayClass) {
        if (!arrayClass.isArray() || !arrayClass.componentType().isPrimitive()) {
            throw new InvalidTypesException(
                    arrayClass.getTypeName() + " is not an array of a primitive; use Types.OBJECT_ARRAY.");
        }
        return new PrimitiveArrayTypeInfo<>(arrayClass);
    }
}
