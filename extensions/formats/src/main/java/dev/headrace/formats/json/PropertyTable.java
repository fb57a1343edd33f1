package dev.headrace.formats.json;

import dev.headrace.formats.values.Annotations;
import dev.headrace.formats.values.FieldSlots;
import dev.headrace.formats.values.Kind;
import dev.headrace.formats.values.Table;
import dev.headrace.types.CompositeType;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.RowTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ser.PropertyWriter;
import tools.jackson.databind.ser.bean.BeanSerializerBase;

/** The properties that Jackson writes of a record, each as a cell. */
public final class PropertyTable<T> implements Table<T> {
    private final DefaultWriter<T> json;
    private final List<String> columns = new ArrayList<>();
    private final List<Boolean> text = new ArrayList<>();

    /** Throws if a property does not fit into a cell. */
    public PropertyTable(TypeInformation<T> type) {
        json = new DefaultWriter<>(type, Medium.TABLE);
        if (Modifier.isAbstract(type.getTypeClass().getModifiers())
                && Annotations.has(type.getTypeClass(), "JsonTypeInfo")) {
            throw new InvalidTypesException(type + " has subtypes, which share no columns. Use JSON, or one subtype.");
        }
        if (type instanceof RowTypeInfo row) {
            for (String name : row.getFieldNames()) {
                Class<?> content = FieldSlots.contentOf(row.getTypeAt(columns.size()));
                add(name, json.mapper.constructType(content), false);
            }
            return;
        }
        List<PropertyWriter> properties = new ArrayList<>();
        json.root.properties().forEachRemaining(properties::add);
        if (!Annotations.has(type.getTypeClass(), "JsonPropertyOrder") && type instanceof CompositeType<T> composite) {
            // As in a class without annotations, so that adding one moves no column.
            properties.sort(Comparator.comparingInt(property -> fieldBehind(property, composite.getFieldNames())));
        }
        for (PropertyWriter property : properties) {
            JavaType declared = property.getType();
            boolean ownForm = json.mapper
                            .serializationConfig()
                            .getAnnotationIntrospector()
                            .findSerializer(json.mapper.serializationConfig(), property.getMember())
                    != null;
            add(property.getName(), declared.isReferenceType() ? declared.getContentType() : declared, ownForm);
        }
    }

    private static int fieldBehind(PropertyWriter property, String[] fields) {
        int field = 0;
        while (field < fields.length
                && !property.getMember().getName().matches("(?i)(get|is)?\\Q" + fields[field] + "\\E")) {
            field++;
        }
        return field;
    }

    private void add(String name, JavaType type, boolean ownForm) {
        Kind kind = Kind.of(type.getRawClass());
        if (kind == null
                && !ownForm
                && (type.isContainerType()
                        || type instanceof RowBinding.RowType
                        || json.context.findValueSerializer(type) instanceof BeanSerializerBase)) {
            throw Table.notFlat(name, type.getRawClass());
        }
        columns.add(name);
        text.add(Kind.isWrittenAsText(type.getRawClass()));
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public boolean holdsText(int column) {
        return text.get(column);
    }

    @Override
    public void fill(T record, @Nullable String[] cells) {
        JsonNode object = json.writer.valueToTree(record);
        for (int column = 0; column < cells.length; column++) {
            JsonNode value = object.path(columns.get(column));
            if (value.isContainer()) {
                throw Table.notFlat(columns.get(column), value.isArray() ? List.class : Object.class);
            }
            cells[column] = value.isNull() || value.isMissingNode() ? null : value.asString();
        }
    }
}
