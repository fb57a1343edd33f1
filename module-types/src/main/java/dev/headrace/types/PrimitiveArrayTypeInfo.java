package dev.headrace.types;

import java.util.List;

/** An array of a primitive, such as {@code long[]}. */
public final class PrimitiveArrayTypeInfo<T> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    public static final PrimitiveArrayTypeInfo<boolean[]> BOOLEAN_PRIMITIVE_ARRAY_TYPE_INFO =
            getInfoFor(boolean[].class);
    public static final PrimitiveArrayTypeInfo<byte[]> BYTE_PRIMITIVE_ARRAY_TYPE_INFO = getInfoFor(byte[].class);
    public static final PrimitiveArrayTypeInfo<short[]> SHORT_PRIMITIVE_ARRAY_TYPE_INFO = getInfoFor(short[].class);
    public static final PrimitiveArrayTypeInfo<char[]> CHAR_PRIMITIVE_ARRAY_TYPE_INFO = getInfoFor(char[].class);
    public static final PrimitiveArrayTypeInfo<int[]> INT_PRIMITIVE_ARRAY_TYPE_INFO = getInfoFor(int[].class);
    public static final PrimitiveArrayTypeInfo<long[]> LONG_PRIMITIVE_ARRAY_TYPE_INFO = getInfoFor(long[].class);
    public static final PrimitiveArrayTypeInfo<float[]> FLOAT_PRIMITIVE_ARRAY_TYPE_INFO = getInfoFor(float[].class);
    public static final PrimitiveArrayTypeInfo<double[]> DOUBLE_PRIMITIVE_ARRAY_TYPE_INFO = getInfoFor(double[].class);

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
