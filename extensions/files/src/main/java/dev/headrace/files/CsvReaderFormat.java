package dev.headrace.files;

import dev.headrace.files.csv.CellType;
import dev.headrace.files.csv.CsvDialect;
import dev.headrace.files.csv.CsvRecords;
import dev.headrace.files.text.Records;
import dev.headrace.files.text.TextFile;
import dev.headrace.files.text.TextWindow;
import dev.headrace.types.TypeInformation;
import java.util.List;

/**
 * Each row of a CSV file as a record, POJO, tuple or row. The header is the first row that names all the fields, and
 * it shows the separator too.
 */
public final class CsvReaderFormat<T> extends RecordFormat<T, CsvReaderFormat<T>> {
    private static final long serialVersionUID = 1L;

    private CsvDialect dialect = CsvDialect.DEFAULT;

    private CsvReaderFormat(TypeInformation<T> type) {
        super(type);
        CellType.ofFields(bindings().of(type));
    }

    /** For a record too. */
    public static <T> CsvReaderFormat<T> forPojo(Class<T> type) {
        return forType(TypeInformation.of(type));
    }

    public static <T> CsvReaderFormat<T> forType(TypeInformation<T> type) {
        return new CsvReaderFormat<>(type);
    }

    /** Needed only for one that is not a comma, a semicolon, a tab or a bar, or where there is no header. */
    public CsvReaderFormat<T> withSeparator(char separator) {
        return in(dialect.withSeparator(separator));
    }

    /** For files that have no header: the names of their columns, in order. */
    public CsvReaderFormat<T> withColumns(String... names) {
        return in(dialect.withColumns(List.of(names)));
    }

    /** A cell that stands for null, such as {@code n/a}. In a column of text, quotes around it make it text. */
    public CsvReaderFormat<T> withNullValue(String text) {
        return in(dialect.withNullText(text));
    }

    /** Keeps the apostrophe of a cell such as {@code '=1+1}, which is otherwise taken for the one that a writer added. */
    public CsvReaderFormat<T> withoutFormulaGuard() {
        return in(dialect.withoutFormulaGuard());
    }

    private CsvReaderFormat<T> in(CsvDialect other) {
        CsvReaderFormat<T> copy = copy();
        copy.dialect = other;
        return copy;
    }

    @Override
    Records<T> records(TextFile file, TextWindow text) {
        return new CsvRecords<>(text, bindings().of(getProducedType()), dialect, spelling(), aliases());
    }
}
