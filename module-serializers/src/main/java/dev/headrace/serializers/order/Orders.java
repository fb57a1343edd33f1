package dev.headrace.serializers.order;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.access.SerializedField;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.Primitive;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.composite.CompositeSerializer;
import dev.headrace.types.CollectionTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.EnumTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.OptionalTypeInfo;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.TypeComparator;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Chooses the comparator of a type, or refuses a type that has no order. */
public final class Orders {
    private final Set<TypeInformation<?>> begun = new HashSet<>();
    private final Map<TypeInformation<?>, Order> finished = new ConcurrentHashMap<>();

    private Orders() {}

    /** The order of what the serializer writes: by the fields at the given paths or, without any, by the whole value. */
    public static TypeComparator<Object> of(
            BuiltinSerializer<Object> serializer, boolean ascending, List<String> paths) {
        SerializerContext context = serializer.context();
        Orders orders = new Orders();
        List<SerializedField> fields = paths.stream()
                .map(path -> new SerializedField(serializer, path))
                .toList();
        TypeComparator<Object> order = fields.isEmpty()
                ? orders.of(context, context.type())
                : new SelectedFields(
                        fields,
                        fields.stream()
                                .map(field -> orders.of(context, field.fieldType()))
                                .toList());
        return ascending ? order : new Descending(order);
    }

    private Order of(SerializerContext owner, TypeInformation<?> type) {
        BuiltinSerializer<Object> serializer = owner.part(type, "");
        if (begun.add(type)) {
            finished.put(type, create(serializer));
        }
        return finished.getOrDefault(
                type,
                onObjects(
                        serializer,
                        (first, second) -> requireNonNull(finished.get(type)).compare(first, second)));
    }

    @SuppressWarnings({"unchecked", "EnumOrdinal"})
    private Order create(BuiltinSerializer<Object> serializer) {
        SerializerContext context = serializer.context();
        TypeInformation<?> type = context.type();
        TypeComparator<?> custom = type.customComparator();
        if (custom != null) {
            return new CustomOrder(serializer, (TypeComparator<Object>) custom);
        }
        if (type instanceof CompositeType<?> && serializer instanceof CompositeSerializer composite) {
            return new CompositeOrder(
                    composite,
                    composite.plan().shape().declaredMembers().stream()
                            .map(member -> of(context, member.type()))
                            .toList());
        }
        if (type instanceof SealedTypeInfo<?> sealed) {
            return onObjects(serializer, bySubtype(context, sealed.getSubtypes()));
        }
        if (type instanceof EnumTypeInfo<?>) {
            return new RankedOrder(serializer, constant -> ((Enum<?>) constant).ordinal(), Integer.BYTES, null);
        }
        Class<?> typeClass = type.getTypeClass();
        if (type instanceof EncodedTypeInfo<?> encoded
                && encoded.getLibrary() == EncodedTypeInfo.Library.AVRO
                && !typeClass.getName().startsWith("org.apache.avro.")) {
            // A generated record's own compareTo fails, and only when it is called, if the record has a map.
            return onObjects(serializer, of(context, encoded.byFields()));
        }
        if (typeClass.isArray()
                || type instanceof OptionalTypeInfo<?>
                || (type instanceof CollectionTypeInfo<?, ?> && List.class.isAssignableFrom(typeClass))) {
            TypeInformation<?> element = type.getTypeArguments().isEmpty()
                    ? TypeInformation.of(typeClass.componentType())
                    : type.getTypeArguments().get(0);
            Order order = of(context, element);
            return onObjects(serializer, (first, second) -> Arrays.compare(elements(first), elements(second), order));
        }
        return natural(serializer, typeClass);
    }

    @SuppressWarnings("unchecked")
    private static Order natural(BuiltinSerializer<Object> serializer, Class<?> type) {
        if (type == String.class) {
            return new StringOrder(serializer);
        }
        Primitive primitive = Primitive.in(type);
        if (primitive != null) {
            return new RankedOrder(serializer, RankedOrder::ofBox, primitive.width(), null);
        }
        if (!Comparable.class.isAssignableFrom(type) && type != Void.class) {
            throw new InvalidTypesException(
                    "Cannot sort by " + serializer.context().type()
                            + ", which has no order. Name the fields to compare, or give the type a TypeComparator.");
        }
        Comparator<Object> natural = (first, second) -> ((Comparable<Object>) first).compareTo(second);
        if (type == LocalDate.class || type == LocalTime.class) {
            ToLongFunction<Object> rank =
                    value -> value instanceof LocalDate day ? day.toEpochDay() : ((LocalTime) value).toNanoOfDay();
            return new RankedOrder(serializer, rank, 6, null);
        }
        if (type == Instant.class) {
            return new RankedOrder(serializer, value -> ((Instant) value).getEpochSecond(), 7, natural);
        }
        if (type == java.util.UUID.class) {
            return new RankedOrder(
                    serializer, value -> ((java.util.UUID) value).getMostSignificantBits(), Long.BYTES, natural);
        }
        // 1.0 and 1.00 are different keys, so they must not tie.
        return onObjects(
                serializer,
                type == BigDecimal.class ? natural.thenComparingInt(value -> ((BigDecimal) value).scale()) : natural);
    }

    private Comparator<Object> bySubtype(SerializerContext context, List<TypeInformation<?>> subtypes) {
        List<Order> orders =
                subtypes.stream().map(subtype -> of(context, subtype)).toList();
        return (first, second) -> {
            int index = indexOf(first, subtypes);
            int order = Integer.compare(index, indexOf(second, subtypes));
            return order != 0 ? order : orders.get(index).compare(first, second);
        };
    }

    private static int indexOf(Object value, List<TypeInformation<?>> subtypes) {
        int index = 0;
        while (!subtypes.get(index).getTypeClass().isInstance(value)) {
            index++;
        }
        return index;
    }

    private static Object[] elements(Object sequence) {
        if (sequence instanceof List<?> || sequence instanceof Optional<?>) {
            return sequence instanceof List<?> list
                    ? list.toArray()
                    : ((Optional<?>) sequence).stream().toArray();
        }
        return IntStream.range(0, Array.getLength(sequence))
                .mapToObj(index -> Array.get(sequence, index))
                .toArray();
    }

    /** An order without normalized keys, which deserializes to compare bytes. */
    private static Order onObjects(TypeSerializer<Object> serializer, Comparator<Object> order) {
        return new Order(serializer) {
            @Override
            int comparePresent(Object first, Object second) {
                return order.compare(first, second);
            }
        };
    }
}
