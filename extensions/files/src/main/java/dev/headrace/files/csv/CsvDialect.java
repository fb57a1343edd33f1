package dev.headrace.files.csv;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings that reading and writing share.
 *
 * @param separator {@link #ANY} to find it from the header, and to write commas
 * @param columns the names of the columns of a file that has no header, or null
 * @param nullText the unquoted cell that stands for null, or null for none
 */
public record CsvDialect(
        char separator,
        @Nullable List<String> columns,
        @Nullable String nullText,
        boolean guardsFormulas) implements Serializable {
    public static final char ANY = 0;
    public static final CsvDialect DEFAULT = new CsvDialect(ANY, null, null, true);

    public CsvDialect withSeparator(char given) {
        if (given == ANY || given == '"' || given == '\r' || given == '\n' || given == ' ') {
            throw new IllegalArgumentException("A quote, a space or a line end cannot separate cells.");
        }
        return new CsvDialect(given, columns, nullText, guardsFormulas);
    }

    public CsvDialect withColumns(List<String> names) {
        return new CsvDialect(separator, List.copyOf(names), nullText, guardsFormulas);
    }

    public CsvDialect withNullText(String text) {
        if (!text.equals(text.strip()) || text.chars().anyMatch(c -> "\",;|\t\r\n".indexOf(c) >= 0)) {
            throw new IllegalArgumentException("The text for null must be one that needs no quotes.");
        }
        return new CsvDialect(separator, columns, text, guardsFormulas);
    }

    public CsvDialect withoutFormulaGuard() {
        return new CsvDialect(separator, columns, nullText, false);
    }

    char separatorOrComma() {
        return separator == ANY ? ',' : separator;
    }
}
