package dev.headrace.types;

/** The descriptions of arrays of strings and boxes. */
public final class BasicArrayTypeInfo {
    public static final TypeInformation<String[]> STRING_ARRAY_TYPE_INFO = TypeInformation.of(String[].class);
    public static final TypeInformation<Boolean[]> BOOLEAN_ARRAY_TYPE_INFO = TypeInformation.of(Boolean[].class);
    public static final TypeInformation<Byte[]> BYTE_ARRAY_TYPE_INFO = TypeInformation.of(Byte[].class);
    public static final TypeInformation<Short[]> SHORT_ARRAY_TYPE_INFO = TypeInformation.of(Short[].class);
    public static final TypeInformation<Character[]> CHAR_ARRAY_TYPE_INFO = TypeInformation.of(Character[].class);
    public static final TypeInformation<Integer[]> INT_ARRAY_TYPE_INFO = TypeInformation.of(Integer[].class);
    public static final TypeInformation<Long[]> LONG_ARRAY_TYPE_INFO = TypeInformation.of(Long[].class);
    public static final TypeInformation<Float[]> FLOAT_ARRAY_TYPE_INFO = TypeInformation.of(Float[].class);
    public static final TypeInformation<Double[]> DOUBLE_ARRAY_TYPE_INFO = TypeInformation.of(Double[].class);

    private BasicArrayTypeInfo() {}
}
