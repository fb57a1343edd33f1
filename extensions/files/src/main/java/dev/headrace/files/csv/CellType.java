package dev.headrace.files.csv;

import dev.headrace.files.values.Bindings;
import dev.headrace.files.values.Kind;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.List;

/** What a field's cells hold. */
public record CellType(Class<?> type, Kind kind, boolean optional) {
    /** One per field. Throws if any field does not fit into a cell. */
    public static List<CellType> ofFields(RecordBinding<?> binding) {
        List<CellType> types = new ArrayList<>();
        for (int field = 0; field < binding.names().size(); field++) {
            TypeInformation<?> declared = binding.typeAt(field);
            Class<?> content = Bindings.contentOf(declared).getTypeClass();
            Kind kind = Kind.of(content);
            if (kind == null) {
                throw new InvalidTypesException(
                        "The field %s is a %s, which does not fit into a CSV cell. Use JSON, or a flat record."
                                .formatted(binding.names().get(field), declared));
            }
            types.add(new CellType(content, kind, content != declared.getTypeClass()));
        }
        if (types.isEmpty()) {
            throw new InvalidTypesException("A type with no fields has no columns to read or write.");
        }
        return types;
    }
}
