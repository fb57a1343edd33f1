package dev.headrace.cep.rules;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.protobuf.NullValue;
import com.google.protobuf.Timestamp;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.StructType;
import dev.headrace.types.CollectionTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.MapTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.Array;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How expressions see the values of one type: as numbers, text, lists and maps, so that no method of a user's class is
 * within their reach. A field that is null is absent.
 */
record EventView(CelType type, UnaryOperator<Object> conversion) {
    private static final EventView TEXT = new EventView(SimpleType.STRING, Object::toString);

    Object of(@Nullable Object value) {
        return value == null ? NullValue.NULL_VALUE : conversion.apply(value);
    }

    /** Makes views, and tells the type checker of the structures among them. */
    @SuppressWarnings("Immutable") // Complete before the type checker sees it.
    static final class Catalog implements CelTypeProvider {
        private final Map<TypeInformation<?>, EventView> structures = new HashMap<>();

        EventView viewOf(TypeInformation<?> type) {
            if (type instanceof CompositeType<?> composite) {
                EventView known = structures.get(type);
                return known == null ? structure(composite) : known;
            }
            if (type instanceof CollectionTypeInfo<?, ?> collection) {
                EventView element = viewOf(collection.getElementTypeInfo());
                return list(element, value -> new ArrayList<>((Collection<?>) value));
            }
            if (type.getTypeClass().isArray()) {
                EventView element =
                        viewOf(TypeInformation.of(type.getTypeClass().getComponentType()));
                return list(
                        element,
                        value -> IntStream.range(0, Array.getLength(value))
                                .mapToObj(i -> Array.get(value, i))
                                .toList());
            }
            return type instanceof MapTypeInfo<?, ?> map
                    ? map(viewOf(map.getKeyTypeInfo()), viewOf(map.getValueTypeInfo()))
                    : scalar(type.getTypeClass());
        }

        private static EventView scalar(Class<?> type) {
            if (type == Boolean.class) {
                return new EventView(SimpleType.BOOL, value -> value);
            }
            if (type == Long.class || type == Integer.class || type == Short.class || type == Byte.class) {
                return new EventView(SimpleType.INT, value -> ((Number) value).longValue());
            }
            if (Number.class.isAssignableFrom(type)) {
                // Through the text, so that 0.1f equals the literal 0.1.
                return new EventView(
                        SimpleType.DOUBLE,
                        value -> value instanceof Float
                                ? Double.parseDouble(value.toString())
                                : ((Number) value).doubleValue());
            }
            if (type == Instant.class) {
                return new EventView(SimpleType.TIMESTAMP, value -> timestampOf((Instant) value));
            }
            return type.isEnum() ? new EventView(SimpleType.STRING, value -> ((Enum<?>) value).name()) : TEXT;
        }

        private static Timestamp timestampOf(Instant instant) {
            return Timestamp.newBuilder()
                    .setSeconds(instant.getEpochSecond())
                    .setNanos(instant.getNano())
                    .build();
        }

        private static EventView list(EventView element, Function<Object, List<?>> elements) {
            return new EventView(
                    ListType.create(element.type()), value -> Lists.transform(elements.apply(value), element::of));
        }

        private static EventView map(EventView keys, EventView values) {
            return new EventView(MapType.create(keys.type(), values.type()), value -> {
                Map<Object, Object> converted = new LinkedHashMap<>();
                ((Map<?, ?>) value).forEach((key, entry) -> converted.put(keys.of(key), values.of(entry)));
                return converted;
            });
        }

        @SuppressWarnings("unchecked")
        private EventView structure(CompositeType<?> type) {
            Map<String, Field> fields = new LinkedHashMap<>();
            CelType struct = StructType.create(
                    type.getTypeClass().getSimpleName() + "_" + structures.size(),
                    ImmutableSet.copyOf(type.getFieldNames()),
                    name -> Optional.ofNullable(fields.get(name))
                            .map(field -> field.view().type()));
            EventView view = new EventView(struct, value -> new Structure(fields, value));
            // Before its fields, which may lead back to it.
            structures.put(type, view);
            for (String name : type.getFieldNames()) {
                FieldAccessor<Object, ?> accessor = (FieldAccessor<Object, ?>) type.createFieldAccessor(name);
                fields.put(name, new Field(accessor, viewOf(accessor.fieldType())));
            }
            return view;
        }

        @Override
        public ImmutableCollection<CelType> types() {
            return structures.values().stream().map(EventView::type).collect(ImmutableList.toImmutableList());
        }

        @Override
        public Optional<CelType> findType(String name) {
            return types().stream().filter(type -> type.name().equals(name)).findFirst();
        }
    }

    private record Field(FieldAccessor<Object, ?> accessor, EventView view) {}

    /** Reads a field when it is asked for. */
    private static final class Structure extends AbstractMap<String, Object> {
        private final Map<String, Field> fields;
        private final Object value;

        Structure(Map<String, Field> fields, Object value) {
            this.fields = fields;
            this.value = value;
        }

        @Override
        public @Nullable Object get(Object name) {
            Field field = fields.get(name);
            Object content = field == null ? null : field.accessor().get(value);
            return field == null || content == null ? null : field.view().of(content);
        }

        @Override
        public boolean containsKey(Object name) {
            Field field = fields.get(name);
            return field != null && field.accessor().get(value) != null;
        }

        @Override
        public Set<Map.Entry<String, Object>> entrySet() {
            return Maps.<String, Object>asMap(
                            Maps.filterKeys(fields, this::containsKey).keySet(), name -> requireNonNull(get(name)))
                    .entrySet();
        }
    }
}
