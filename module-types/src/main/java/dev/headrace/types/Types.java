package dev.headrace.types;

import dev.headrace.types.tuple.Tuple;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
    public static final TypeInformation<BigInteger> BIG_INT = BasicTypeInfo.BIG_INT_TYPE_INFO;
    public static final TypeInformation<BigDecimal> BIG_DEC = BasicTypeInfo.BIG_DEC_TYPE_INFO;
    public static final TypeInformation<Instant> INSTANT = BasicTypeInfo.INSTANT_TYPE_INFO;
    public static final TypeInformation<LocalDate> LOCAL_DATE = new BasicTypeInfo<>(LocalDate.class);
    public static final TypeInformation<LocalTime> LOCAL_TIME = new BasicTypeInfo<>(LocalTime.class);
    public static final TypeInformation<LocalDateTime> LOCAL_DATE_TIME = new BasicTypeInfo<>(LocalDateTime.class);
    public static final TypeInformation<Date> SQL_DATE = new BasicTypeInfo<>(Date.class);
    public static final TypeInformation<Time> SQL_TIME = new BasicTypeInfo<>(Time.class);
    public static final TypeInformation<Timestamp> SQL_TIMESTAMP = new BasicTypeInfo<>(Timestamp.class);

    private Types() {}

    /** A row whose fields are named {@code f0} onwards. */
    public static TypeInformation<Row> ROW(TypeInformation<?>... fieldTypes) {
        return new RowTypeInfo(fieldTypes);
    }

    public static TypeInformation<Row> ROW_NAMED(String[] fieldNames, TypeInformation<?>... fieldTypes) {
        return new RowTypeInfo(fieldTypes, fieldNames);
    }

    /** A subclass of a tuple, such as {@code class Point extends Tuple2<Double, Double>}. */
    public static <T extends Tuple> TypeInformation<T> TUPLE(Class<T> subclass) {
        return TypeInformation.of(subclass);
    }

    public static <T extends Tuple> TypeInformation<T> TUPLE(TypeInformation<?>... fieldTypes) {
        return new TupleTypeInfo<>(fieldTypes);
    }

    /** A record, or a class described by its fields. Throws {@link InvalidTypesException} with the reason otherwise. */
    public static <T> TypeInformation<T> POJO(Class<T> type) {
        requirePojo(type);
        return TypeInformation.of(type);
    }

    /** As {@link #POJO(Class)}, with the types of some fields stated. The other fields keep their declared types. */
    public static <T> TypeInformation<T> POJO(Class<T> type, Map<String, TypeInformation<?>> fieldTypes) {
        requirePojo(type);
        PojoTypeInfo<T> pojo = new PojoTypeInfo<>(type, new TypeScope().describeArguments(type), fieldTypes);
        fieldTypes.forEach((name, stated) -> {
            int position = pojo.getFieldIndex(name);
            if (position < 0) {
                throw new InvalidTypesException(type.getName() + " has no field \"" + name + "\"; its fields are "
                        + Arrays.toString(pojo.getFieldNames()) + ".");
            }
            Class<?> declared = pojo.getPojoFieldAt(position).getField().getType();
            if (declared.isPrimitive()
                    ? !stated.equals(TypeInformation.of(declared))
                    : !declared.isAssignableFrom(stated.getTypeClass())) {
                throw new InvalidTypesException(
                        type.getName() + "." + name + " is a " + declared.getTypeName() + ", not a " + stated + ".");
            }
        });
        return pojo;
    }

    private static void requirePojo(Class<?> type) {
        String obstacle = PojoShape.obstacle(type);
        if (obstacle != null) {
            throw new InvalidTypesException(type.getName() + " is not a POJO: " + obstacle + ".");
        }
    }

    /** A class that is left to Kryo or, if it is abstract, whose values carry their own type. */
    public static <T> TypeInformation<T> GENERIC(Class<T> type) {
        return new GenericTypeInfo<>(type);
    }

    /**
     * Avro's generic records of one schema, as in {@code Types.AVRO(GenericRecord.class, schema.toString())}. Without
     * it each record carries its schema.
     */
    public static <T> TypeInformation<T> AVRO(Class<T> type, String schema) {
        if (EncodedTypeInfo.libraryOf(type) != EncodedTypeInfo.Library.AVRO
                || !type.getPackageName().equals("org.apache.avro.generic")) {
            throw new InvalidTypesException(
                    type.getName()
                            + " is none of Avro's generic classes. Pass GenericRecord.class; a generated class needs no schema.");
        }
        return new EncodedTypeInfo<>(type, EncodedTypeInfo.Library.AVRO, schema);
    }

    /** A class with a serializer of your own, which never sees null. */
    public static <T> TypeInformation<T> CUSTOM(Class<T> type, TypeSerializer<T> serializer) {
        return new CustomTypeInfo<>(type, serializer, null);
    }

    /** As {@link #CUSTOM(Class, TypeSerializer)}, with an ascending order. */
    public static <T> TypeInformation<T> CUSTOM(
            Class<T> type, TypeSerializer<T> serializer, TypeComparator<T> comparator) {
        return new CustomTypeInfo<>(type, serializer, comparator);
    }

    public static <K, V> TypeInformation<Map<K, V>> MAP(TypeInformation<K> key, TypeInformation<V> value) {
        return new MapTypeInfo<>(key, value);
    }

    public static <E> TypeInformation<Set<E>> SET(TypeInformation<E> element) {
        return new SetTypeInfo<>(element);
    }

    public static <E> TypeInformation<Optional<E>> OPTIONAL(TypeInformation<E> content) {
        return new OptionalTypeInfo<>(content);
    }

    public static <L, R> TypeInformation<Either<L, R>> EITHER(TypeInformation<L> left, TypeInformation<R> right) {
        return new EitherTypeInfo<>(left, right);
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
