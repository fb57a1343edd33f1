package dev.headrace.formats.json;

import dev.headrace.formats.values.Annotations;
import dev.headrace.formats.values.FieldSlots;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.Slot;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.Row;
import dev.headrace.types.RowTypeInfo;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.type.LogicalType;
import tools.jackson.databind.type.SimpleType;

/** A {@link Row} as an object, whose keys and their types come from its description and not from its class. */
final class RowBinding {
    private RowBinding() {}

    static final class RowType extends SimpleType {
        private static final long serialVersionUID = 1L;

        final RowTypeInfo fields;

        RowType(RowTypeInfo fields) {
            super(Row.class);
            this.fields = fields;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof RowType that && fields.equals(that.fields);
        }

        @Override
        public int hashCode() {
            return fields.hashCode();
        }

        @Override
        public SimpleType withStaticTyping() {
            return this;
        }
    }

    static final class Reader extends ValueDeserializer<Object> implements Keyed {
        private final KeyedObjects objects;

        Reader(RowTypeInfo type, JavaTypes types, ReadRules rules, DeserializationContext context) {
            var slots = new FieldSlots<>(RecordBinding.of(type), rules.allowsMissing());
            var readers = new KeyedObjects.Value[type.getArity()];
            for (int field = 0; field < readers.length; field++) {
                ValueDeserializer<Object> values = context.findRootValueDeserializer(
                        context.getTypeFactory().constructType(types.of(type.getTypeAt(field))));
                KeyedObjects.Value reader = (parser, within) -> parser.hasToken(JsonToken.VALUE_NULL)
                        ? values.getNullValue((DeserializationContext) within)
                        : values.deserialize(parser, (DeserializationContext) within);
                readers[field] = reader;
                Slot slot = slots.list().get(field);
                if (!Annotations.isPlainValue(slot.type())) {
                    slots.list().set(field, slot.parsedBy(CellParsers.of(values, reader, context)));
                }
            }
            objects = new KeyedObjects(slots, readers, Map.of());
        }

        @Override
        public LogicalType logicalType() {
            return LogicalType.POJO;
        }

        @Override
        public KeyedObjects objects(DeserializationContext context) {
            return objects;
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            return objects.read(parser, context);
        }
    }

    /** Waits for a context, from which the deserializers of the fields come. */
    static ValueDeserializer<Object> reader(JavaType type, JavaTypes types, ReadRules rules) {
        return new ValueDeserializer<>() {
            @Override
            public ValueDeserializer<?> createContextual(DeserializationContext context, BeanProperty property) {
                return type instanceof RowType row
                        ? new Reader(row.fields, types, rules, context)
                        : context.reportBadDefinition(
                                type, "A Row needs the types of its fields; give them with Types.ROW_NAMED");
            }

            @Override
            public Object deserialize(JsonParser parser, DeserializationContext context) {
                throw new IllegalStateException("Jackson gives every deserializer its context first.");
            }
        };
    }

    /** A row with no description has its own names, or else {@code f0} onwards. */
    static ValueSerializer<Row> writer(JavaType type, JavaTypes types) {
        RowTypeInfo fields = type instanceof RowType described ? described.fields : null;
        return new ValueSerializer<>() {
            @Override
            public void serialize(Row row, JsonGenerator out, SerializationContext context) {
                out.writeStartObject(row);
                Set<String> own = fields == null ? row.getFieldNames(true) : null;
                String[] names =
                        fields != null ? fields.getFieldNames() : own != null ? own.toArray(String[]::new) : null;
                for (int i = 0; i < (names == null ? row.getArity() : names.length); i++) {
                    out.writeName(names == null ? "f" + i : names[i]);
                    Object value = fields != null
                            ? fields.getField(row, i)
                            : names == null ? row.getField(i) : row.getField(names[i]);
                    if (value == null
                            || fields == null
                            || fields.getTypeAt(i).getTypeArguments().isEmpty()) {
                        context.writeValue(out, value);
                    } else {
                        JavaType declared = context.getTypeFactory().constructType(types.of(fields.getTypeAt(i)));
                        context.findTypedValueSerializer(declared, true).serialize(value, out, context);
                    }
                }
                out.writeEndObject();
            }
        };
    }
}
