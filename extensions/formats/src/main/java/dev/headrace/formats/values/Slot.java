package dev.headrace.formats.values;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A field of a record, as a column or key fills it.
 *
 * @param aliases other names that it answers to
 * @param type of its values, which may be primitive
 * @param optional whether the field holds its value in an {@code Optional}
 * @param hidden whether it is a field that is read, and that Jackson does not write
 * @param parser what makes the field's whole value of a cell's text or of null; null if a {@link ValueReader} does, or if
 *     the type has no {@link Kind} and so fits no cell
 */
public record Slot(
        String name,
        List<String> aliases,
        Class<?> type,
        boolean optional,
        boolean hidden,
        @Nullable Function<@Nullable String, @Nullable Object> parser) {
    public Slot parsedBy(@Nullable Function<@Nullable String, @Nullable Object> other) {
        return new Slot(name, aliases, type, optional, hidden, other);
    }

    public boolean fitsCell() {
        return parser != null || Kind.of(type) != null;
    }
}
