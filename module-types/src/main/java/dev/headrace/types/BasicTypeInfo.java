package dev.headrace.types;

import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A single value that has a built-in serializer: a primitive, its box, a string or {@code Void}. */
public final class BasicTypeInfo<T> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    private static final Map<Class<?>, BasicTypeInfo<?>> BY_CLASS = new HashMap<>();

    public static final BasicTypeInfo<Boolean> BOOLEAN_TYPE_INFO = register(Boolean.class);
    public static final BasicTypeInfo<Byte> BYTE_TYPE_INFO = register(Byte.class);
    public static final BasicTypeInfo<Short> SHORT_TYPE_INFO = register(Short.class);
    public static final BasicTypeInfo<Character> CHAR_TYPE_INFO = register(Character.class);
    public static final BasicTypeInfo<Integer> INT_TYPE_INFO = register(Integer.class);
    public static final BasicTypeInfo<Long> LONG_TYPE_INFO = register(Long.class);
    public static final BasicTypeInfo<Float> FLOAT_TYPE_INFO = register(Float.class);
    public static final BasicTypeInfo<Double> DOUBLE_TYPE_INFO = register(Double.class);
    public static final BasicTypeInfo<String> STRING_TYPE_INFO = register(String.class);
    public static final BasicTypeInfo<Void> VOID_TYPE_INFO = register(Void.class);

    private BasicTypeInfo(Class<T> type) {
        super(type, List.of());
    }

    private static <T> BasicTypeInfo<T> register(Class<T> type) {
        BasicTypeInfo<T> info = new BasicTypeInfo<>(type);
        BY_CLASS.put(type, info);
        return info;
    }

    /** The description of a basic class, primitive or boxed, or null if the class is not basic. */
    @SuppressWarnings("unchecked")
    public static <T> @Nullable BasicTypeInfo<T> getInfoFor(Class<T> type) {
        return (BasicTypeInfo<T>) BY_CLASS.get(
                type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type);
    }
}
