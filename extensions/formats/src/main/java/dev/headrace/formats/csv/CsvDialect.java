package dev.headrace.formats.csv;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings that reading and writing share.
 *
 * @param separator {@link #ANY} to find it from the header, and to write commas
 * @param columns the names of the columns of a file that has no header, or null
 * @param nullText the unquoted cell that stands for null, or null for the empty one
 */
public record CsvDialect(
        char separator,
        @Nullable List<String> columns,
        @Nullable String nullText,
        FormulaGuard guard) implements Serializable {
    public static final char ANY = 0;
    public static final CsvDialect DEFAULT = new CsvDialect(ANY, null, null, FormulaGuard.FORMULAS);

    public CsvDialect withSeparator(char given) {
        if (given == ANY || given == '"' || given == '\r' || given == '\n' || given == ' ') {
            throw new IllegalArgumentException("A quote, a space or a line end cannot separate cells.");
        }
        return new CsvDialect(given, columns, nullText, guard);
    }

    public CsvDialect withColumns(List<String> names) {
        return new CsvDialect(separator, List.copyOf(names), nullText, guard);
    }

    public CsvDialect withNullText(String text) {
        if (!text.equals(text.strip()) || text.chars().anyMatch(c -> "\",;|\t\r\n".indexOf(c) >= 0)) {
            throw new IllegalArgumentException("The text for null must be one that needs no quotes.");
        }
        return new CsvDialect(separator, columns, text, guard);
    }

    public CsvDialect withGuard(FormulaGuard other) {
        return new CsvDialect(separator, columns, nullText, other);
    }

    char separatorOrComma() {
        return separator == ANY ? ',' : separator;
    }
}
