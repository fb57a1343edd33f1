package dev.headrace.formats.values;

import dev.headrace.types.InvalidTypesException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a record becomes the cells of a row. */
public interface Table<T> {
    static InvalidTypesException notFlat(String field, Class<?> type) {
        return new InvalidTypesException(
                "The field %s is a %s, which does not fit into a CSV cell. Use JSON, or a flat record."
                        .formatted(field, type.getSimpleName()));
    }

    List<String> columns();

    /** Whether the column holds any text, so that a cell may look like something else and an empty one is a value. */
    boolean holdsText(int column);

    /** Sets each column's cell, or null. */
    void fill(T record, @Nullable String[] cells);
}
