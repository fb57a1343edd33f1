package dev.headrace.formats.csv;

import static java.util.Objects.requireNonNull;

import dev.headrace.formats.json.PropertyTable;
import dev.headrace.formats.json.TolerantReader;
import dev.headrace.formats.values.FieldSlots;
import dev.headrace.formats.values.Kind;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.formats.values.Slot;
import dev.headrace.formats.values.Table;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.PojoField;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of a type. They are its fields, if those are plain values that the class shows and says nothing about.
 * Otherwise they are the properties that Jackson finds, which only then is loaded.
 */
public final class CsvTypes {
    private CsvTypes() {}

    /** Throws if a field does not fit into a cell. */
    public static <T> RecordSlots<T> slotsOf(TypeInformation<T> type, ReadRules rules) {
        RecordSlots<T> slots = isPlain(type)
                ? new FieldSlots<>(RecordBinding.of(type), rules.allowsMissing())
                : TolerantReader.columnsOf(type, rules);
        for (Slot slot : slots.list()) {
            if (!slot.fitsCell() && !slot.hidden()) {
                throw Table.notFlat(slot.name(), slot.type());
            }
        }
        checkAny(slots.list(), type);
        return slots;
    }

    /** Throws if a field does not fit into a cell. */
    public static <T> Table<T> tableOf(TypeInformation<T> type) {
        Table<T> table = isPlain(type) ? new FieldTable<>(RecordBinding.of(type)) : new PropertyTable<>(type);
        checkAny(table.columns(), type);
        return table;
    }

    private static void checkAny(List<?> columns, TypeInformation<?> type) {
        if (columns.isEmpty()) {
            throw new InvalidTypesException(type + " has no fields, and so no columns. Use a record or a POJO.");
        }
    }

    private static boolean isPlain(TypeInformation<?> type) {
        if (!FieldSlots.arePlain(type)) {
            return false;
        }
        if (type instanceof PojoTypeInfo<?> pojo && !type.getTypeClass().isRecord()) {
            for (PojoField field : pojo.getFields()) {
                if (isSecret(field.getField())) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isSecret(Field field) {
        if (!Modifier.isPrivate(field.getModifiers())) {
            return false;
        }
        for (Method method : field.getDeclaringClass().getDeclaredMethods()) {
            if (method.getParameterCount() == 0
                    && !Modifier.isPrivate(method.getModifiers())
                    && method.getName().matches("(?i)(get|is)?\\Q" + field.getName() + "\\E")) {
                return false;
            }
        }
        return true;
    }

    private static final class FieldTable<T> implements Table<T> {
        private final RecordBinding<T> binding;
        private final Kind[] kinds;
        private final boolean[] text;

        FieldTable(RecordBinding<T> binding) {
            this.binding = binding;
            kinds = new Kind[binding.names().size()];
            text = new boolean[kinds.length];
            for (int field = 0; field < kinds.length; field++) {
                Class<?> content = FieldSlots.contentOf(binding.typeAt(field));
                kinds[field] = requireNonNull(Kind.of(content));
                text[field] = Kind.isWrittenAsText(content);
            }
        }

        @Override
        public List<String> columns() {
            return binding.names();
        }

        @Override
        public boolean holdsText(int column) {
            return text[column];
        }

        @Override
        public void fill(T record, @Nullable String[] cells) {
            for (int field = 0; field < kinds.length; field++) {
                Object value = binding.get(record, field);
                value = value instanceof Optional<?> optional ? optional.orElse(null) : value;
                cells[field] = value == null ? null : kinds[field].format(value);
            }
        }
    }
}
