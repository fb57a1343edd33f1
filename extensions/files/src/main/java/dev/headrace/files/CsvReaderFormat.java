package dev.headrace.files;

import dev.headrace.formats.csv.CsvDialect;
import dev.headrace.formats.csv.CsvRecords;
import dev.headrace.formats.csv.CsvTypes;
import dev.headrace.formats.csv.FormulaGuard;
import dev.headrace.formats.text.Records;
import dev.headrace.formats.text.TextWindow;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.types.TypeInformation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each row of a CSV file as a record, POJO, tuple or row. The header is the first row that names all the fields, and
 * it shows the separator too.
 */
public final class CsvReaderFormat<T> extends RecordFormat<T, CsvReaderFormat<T>> {
    private static final long serialVersionUID = 1L;

    private CsvDialect dialect = CsvDialect.DEFAULT;
    // Costly to make, so it serves all files, and the copies that have the same rules.
    private transient @Nullable RecordSlots<T> slots;
    private transient @Nullable ReadRules rulesOfSlots;

    private CsvReaderFormat(TypeInformation<T> type) {
        super(type);
        prepare();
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

    /** Without it, only the column of an {@code Optional} field may be left out. */
    public CsvReaderFormat<T> withMissingColumnsAsNull() {
        return under(rules().withMissingAllowed());
    }

    /** A cell that stands for null, such as {@code n/a}. In a column of text, it is text in quotes, and so is an empty cell. */
    public CsvReaderFormat<T> withNullValue(String text) {
        return in(dialect.withNullText(text));
    }

    /** Keeps the apostrophe of a cell such as {@code '=1+1}, which is otherwise taken for the one that a writer added. */
    public CsvReaderFormat<T> withoutFormulaGuard() {
        return in(dialect.withGuard(FormulaGuard.NONE));
    }

    /** Also takes off the apostrophes that {@code CsvEncoder.withSpreadsheetGuard} adds, as in {@code '007}. */
    public CsvReaderFormat<T> withSpreadsheetGuard() {
        return in(dialect.withGuard(FormulaGuard.ALL));
    }

    private CsvReaderFormat<T> in(CsvDialect other) {
        CsvReaderFormat<T> copy = copy();
        copy.dialect = other;
        return copy;
    }

    @Override
    synchronized RecordSlots<T> slots() {
        if (slots == null || !rules().equals(rulesOfSlots)) {
            slots = CsvTypes.slotsOf(getProducedType(), rules());
            rulesOfSlots = rules();
        }
        return slots;
    }

    @Override
    void prepare() {
        var unused = slots();
    }

    @Override
    Records<T> records(TextWindow text) {
        return new CsvRecords<>(text, slots(), dialect, rules());
    }
}
