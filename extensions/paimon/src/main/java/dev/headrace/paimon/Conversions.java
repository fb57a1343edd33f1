package dev.headrace.paimon;

import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.CompositeType;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.InternalRowUtils;
import org.jspecify.annotations.Nullable;

/** Turns Paimon's values into those of fields. Only conversions that lose nothing exist; results share nothing. */
final class Conversions {
    private static final List<Class<?>> WHOLE_NUMBERS = List.of(Byte.class, Short.class, Integer.class, Long.class);

    private Conversions() {}

    /** Reads one field of rows. Throws an {@link IllegalArgumentException} that names the column if the types do not fit. */
    static Function<InternalRow, @Nullable Object> field(RowType row, int position, TypeInformation<?> type) {
        DataType column = row.getTypeAt(position);
        Function<Object, Object> conversion = of(row.getFieldNames().get(position), column, type);
        return values -> convert(InternalRowUtils.get(values, position, column), conversion);
    }

    /** Reads rows in which field i of the binding is at {@code positions[i]}. */
    static <R> Function<InternalRow, R> rows(RowType row, int[] positions, RecordBinding<R> binding) {
        List<Function<InternalRow, @Nullable Object>> fields = new ArrayList<>();
        for (int position : positions) {
            fields.add(field(row, position, binding.typeAt(fields.size())));
        }
        return source -> {
            @Nullable Object[] values = new Object[fields.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = fields.get(i).apply(source);
            }
            return binding.create(values);
        };
    }

    /** The other way, for a predicate. Null if the column cannot hold the value. */
    static @Nullable Object literal(DataType column, Object value) {
        return value instanceof byte[]
                ? value
                : PredicateBuilder.convertJavaObject(column, value instanceof Enum<?> named ? named.name() : value);
    }

    private static @Nullable Object convert(@Nullable Object value, Function<Object, Object> conversion) {
        return value == null ? null : conversion.apply(value);
    }

    private static Function<Object, Object> of(String name, DataType column, TypeInformation<?> type) {
        Class<?> target = type.getTypeClass();
        Function<Object, Object> conversion = switch (column.getTypeRoot()) {
            case CHAR, VARCHAR -> text(name, target);
            case BOOLEAN -> when(target == Boolean.class, value -> value);
            case BINARY, VARBINARY -> when(target == byte[].class, value -> ((byte[]) value).clone());
            case TINYINT -> whole(Byte.class, target);
            case SMALLINT -> whole(Short.class, target);
            case INTEGER -> whole(Integer.class, target);
            case BIGINT -> whole(Long.class, target);
            case FLOAT ->
                target == Float.class
                        ? value -> value
                        : when(target == Double.class, value -> ((Float) value).doubleValue());
            case DOUBLE -> when(target == Double.class, value -> value);
            case DECIMAL -> when(target == BigDecimal.class, value -> ((Decimal) value).toBigDecimal());
            case DATE -> when(target == LocalDate.class, value -> LocalDate.ofEpochDay((Integer) value));
            case TIME_WITHOUT_TIME_ZONE ->
                when(
                        target == LocalTime.class,
                        value -> LocalTime.ofNanoOfDay(TimeUnit.MILLISECONDS.toNanos((Integer) value)));
            case TIMESTAMP_WITHOUT_TIME_ZONE ->
                when(target == LocalDateTime.class, value -> ((Timestamp) value).toLocalDateTime());
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                when(
                        target == Instant.class,
                        value -> ((Timestamp) value).toLocalDateTime().toInstant(ZoneOffset.UTC));
            case ARRAY -> array(name, ((ArrayType) column).getElementType(), type);
            case MAP -> target == Map.class ? map(name, (MapType) column, type) : null;
            case ROW -> type instanceof CompositeType<?> ? nested((RowType) column, type) : null;
            default -> null;
        };
        if (conversion == null) {
            throw new IllegalArgumentException(
                    "the column %s is %s, which a field of type %s cannot hold".formatted(name, column, type));
        }
        return conversion;
    }

    private static @Nullable Function<Object, Object> when(boolean fits, Function<Object, Object> conversion) {
        return fits ? conversion : null;
    }

    private static @Nullable Function<Object, Object> text(String name, Class<?> target) {
        return target.isEnum()
                ? value -> constant(name, target, value)
                : when(target == String.class, Object::toString);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Object constant(String name, Class<?> target, Object value) {
        try {
            return Enum.valueOf((Class) target, value.toString());
        } catch (IllegalArgumentException quotesTheValue) {
            throw new IllegalArgumentException(
                    "a value of the column " + name + " is no constant of " + target.getSimpleName());
        }
    }

    private static @Nullable Function<Object, Object> whole(Class<?> source, Class<?> target) {
        if (WHOLE_NUMBERS.indexOf(target) < WHOLE_NUMBERS.indexOf(source)) {
            return null;
        } else if (target == source) {
            return value -> value;
        } else if (target == Short.class) {
            return value -> ((Number) value).shortValue();
        } else if (target == Integer.class) {
            return value -> ((Number) value).intValue();
        }
        return value -> ((Number) value).longValue();
    }

    private static @Nullable Function<Object, Object> array(String name, DataType element, TypeInformation<?> type) {
        Class<?> component = type.getTypeClass().getComponentType();
        if (component == null) {
            if (type.getTypeClass() != List.class) {
                return null;
            }
            Function<Object, Object> each =
                    of(name, element, type.getTypeArguments().get(0));
            return value -> elements((InternalArray) value, element, each);
        }
        Function<Object, Object> each = of(name, element, TypeInformation.of(component));
        return value -> {
            List<@Nullable Object> elements = elements((InternalArray) value, element, each);
            if (component.isPrimitive() && elements.contains(null)) {
                throw new IllegalArgumentException("the column " + name + " holds a null; read it into a List");
            }
            Object array = Array.newInstance(component, elements.size());
            for (int i = 0; i < elements.size(); i++) {
                Array.set(array, i, elements.get(i));
            }
            return array;
        };
    }

    private static List<@Nullable Object> elements(InternalArray array, DataType type, Function<Object, Object> each) {
        List<@Nullable Object> elements = new ArrayList<>(array.size());
        for (int i = 0; i < array.size(); i++) {
            elements.add(convert(InternalRowUtils.get(array, i, type), each));
        }
        return elements;
    }

    private static Function<Object, Object> map(String name, MapType column, TypeInformation<?> type) {
        Function<Object, Object> eachKey =
                of(name, column.getKeyType(), type.getTypeArguments().get(0));
        Function<Object, Object> eachValue =
                of(name, column.getValueType(), type.getTypeArguments().get(1));
        return value -> {
            InternalMap entries = (InternalMap) value;
            List<@Nullable Object> keys = elements(entries.keyArray(), column.getKeyType(), eachKey);
            List<@Nullable Object> values = elements(entries.valueArray(), column.getValueType(), eachValue);
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (int i = 0; i < keys.size(); i++) {
                map.put(keys.get(i), values.get(i));
            }
            return map;
        };
    }

    private static <R> Function<Object, Object> nested(RowType column, TypeInformation<R> type) {
        RecordBinding<R> binding = RecordBinding.of(type);
        Function<InternalRow, R> rows = rows(column, binding.columnsIn(column.getFieldNames()), binding);
        return value -> rows.apply((InternalRow) value);
    }
}
