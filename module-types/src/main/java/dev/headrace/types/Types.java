package dev.headrace.types;

import dev.headrace.types.tuple.Tuple;
import java.lang.invoke.MethodType;
import java.util.List;

/** Descriptions of common types, and ways to compose them: {@code Types.TUPLE(Types.STRING, Types.LONG)}. */
public final class Types {
    public static final TypeInformation<Void> VOID = BasicTypeInfo.VOID_TYPE_INFO;
    public static final TypeInformation<Boolean> BOOLEAN = BasicTypeInfo.BOOLEAN_TYPE_INFO;
    public static final TypeInformation<Byte> BYTE = BasicTypeInfo.BYTE_TYPE_INFO;
    public static final TypeInformation<Short> SHORT = BasicTypeInfo.SHORT_TYPE_INFO;
    public static final TypeInformation<Character> CHAR = BasicTypeInfo.CHAR_TYPE_INFO;
    public static final TypeInformation<Integer> INT = BasicTypeInfo.INT_TYPE_INFO;
    public static final TypeInformation<Long> LONG = BasicTypeInfo.LONG_TYPE_INFO;
    public static final TypeInformation<Float> FLOAT = BasicTypeInfo.FLOAT_TYPE_INFO;
    public static final TypeInformation<Double> DOUBLE = BasicTypeInfo.DOUBLE_TYPE_INFO;
    public static final TypeInformation<String> STRING = BasicTypeInfo.STRING_TYPE_INFO;

    private Types() {}

    public static <T extends Tuple> TypeInformation<T> TUPLE(TypeInformation<?>... fieldTypes) {
        return new TupleTypeInfo<>(fieldTypes);
    }

    /** A record, or a class described by its fields. Throws {@link InvalidTypesException} with the reason otherwise. */
    public static <T> TypeInformation<T> POJO(Class<T> type) {
        String obstacle = PojoShape.obstacle(type);
        if (obstacle != null) {
            throw new InvalidTypesException(type.getName() + " is not a POJO: " + obstacle + ".");
        }
        return TypeInformation.of(type);
    }

    public static <E extends Enum<E>> TypeInformation<E> ENUM(Class<E> type) {
        return new EnumTypeInfo<>(type);
    }

    public static <E> TypeInformation<List<E>> LIST(TypeInformation<E> element) {
        return new ListTypeInfo<>(element);
    }

    public static <E> TypeInformation<E[]> OBJECT_ARRAY(TypeInformation<E> element) {
        return ObjectArrayTypeInfo.getInfoFor(element);
    }

    /** The array of the primitive that {@code element} boxes: {@code long[]} for {@link #LONG}. */
    public static TypeInformation<?> PRIMITIVE_ARRAY(TypeInformation<?> element) {
        return PrimitiveArrayTypeInfo.getInfoFor(MethodType.methodType(element.getTypeClass())
                .unwrap()
                .returnType()
                .arrayType());
    }
}
