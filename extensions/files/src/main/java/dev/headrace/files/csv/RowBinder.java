package dev.headrace.files.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.headrace.files.text.TextWindow;
import dev.headrace.files.values.BadValue;
import dev.headrace.files.values.Bindings;
import dev.headrace.files.values.Spelling;
import dev.headrace.files.values.ValueReader;
import dev.headrace.serializers.binding.RecordBinding;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts a row's cells straight from the parser's buffer. A fault is kept until the row's end, so the parser goes on. */
final class RowBinder<T> extends CsvCallbackHandler<RowBinder<T>> {
    private static final Pattern THOUSANDS = Pattern.compile("[-+(\\p{Sc}]*[1-9]\\d{0,2},\\d{3}(?:\\.\\d+)?\\)?");
    private static final Pattern ANY_THOUSANDS = Pattern.compile("\\d,\\d{3}[.,)]");

    private final RecordBinding<T> binding;
    private final Header header;
    private final List<String> names;
    private final @Nullable Column[] columns;
    private final @Nullable Object[] values;
    private final char @Nullable [] nullText;
    private final boolean guardsFormulas;
    private int cells;
    private int filledCells;
    private int quotedCells;
    private boolean firstIsQuoted;
    private int faultyColumn;
    private @Nullable String fault;

    private record Column(
            int field, ValueReader reader, boolean text, boolean number, boolean optional, boolean primitive) {}

    RowBinder(RecordBinding<T> binding, Header header, CsvDialect dialect, Spelling spelling) {
        this.binding = binding;
        this.header = header;
        names = header.names();
        columns = new Column[names.size()];
        values = new Object[binding.names().size()];
        String forNull = dialect.nullText();
        nullText = forNull == null ? null : forNull.toCharArray();
        guardsFormulas = dialect.guardsFormulas();
        // Spreadsheets fall back on other separators where the comma is decimal, and there a point parts thousands.
        Spelling here = spelling.withPointUsual(header.separator() == ',');
        List<CellType> types = CellType.ofFields(binding);
        for (int field = 0; field < values.length; field++) {
            CellType cell = types.get(field);
            columns[header.columnOfField()[field]] = new Column(
                    field,
                    new ValueReader(cell.type(), here),
                    cell.kind().isText(),
                    cell.kind().isNumber(),
                    cell.optional(),
                    binding.isPrimitive(field));
        }
    }

    @Override
    protected void beginRecord(long line) {
        cells = 0;
        filledCells = 0;
        quotedCells = 0;
        firstIsQuoted = false;
        fault = null;
    }

    @Override
    protected void addField(char[] chars, int offset, int length, boolean quoted) {
        int from = offset;
        int to = offset + length;
        if (quoted) {
            quotedCells++;
            firstIsQuoted |= cells == 0;
        } else {
            while (from < to && isPadding(chars[from])) {
                from++;
            }
            while (from < to && isPadding(chars[to - 1])) {
                to--;
            }
        }
        int index = cells++;
        filledCells = from < to ? cells : filledCells;
        Column column = index < columns.length ? columns[index] : null;
        if (column != null && fault == null) {
            try {
                values[column.field] = convert(column, chars, from, to, quoted);
            } catch (BadValue e) {
                faultyColumn = index;
                fault = BadValue.shown(new String(chars, from, to - from)) + " " + e.getMessage();
            }
        }
    }

    static boolean isPadding(char c) {
        return c == ' ' || c == '\t';
    }

    private @Nullable Object convert(Column column, char[] chars, int from, int to, boolean quoted) {
        boolean absent = (from == to && column.optional)
                || (nullText != null
                        && !(quoted && column.text)
                        && Arrays.equals(nullText, 0, nullText.length, chars, from, to));
        Object value = absent
                ? null
                : column.reader.read(
                        chars, guardsFormulas && Formulas.isGuarded(chars, from, to) ? from + 1 : from, to);
        if (value == null && column.primitive) {
            throw new BadValue("is no value, which a primitive field needs; declare the field as "
                    + binding.typeAt(column.field).getTypeClass().getSimpleName() + " to allow that");
        }
        return column.optional ? Optional.ofNullable(value) : value;
    }

    /** The row last parsed, or null if it is empty. */
    @Nullable
    T toRecord(TextWindow text) throws IOException {
        // Quotes around its first cell alone are how a record of empty values is written.
        if (filledCells == 0 && !(firstIsQuoted && quotedCells == 1)) {
            return null;
        }
        if (cells < columns.length || filledCells > columns.length) {
            throw wrongWidth(text);
        }
        if (cells > header.width() && header.separator() == ',') {
            checkForCutNumber(text);
        }
        if (fault != null) {
            throw text.badRecord(describe(faultyColumn), fault, null);
        }
        try {
            return binding.create(values);
        } catch (RuntimeException e) {
            throw text.badRecord("", Bindings.refusal(e), e);
        }
    }

    /** An empty cell too many is a harmless comma at the row's end, unless a number's own comma has pushed it there. */
    private void checkForCutNumber(TextWindow text) throws IOException {
        String row = text.recordText();
        List<String> parts = ANY_THOUSANDS.matcher(row).find() ? Header.cells(row, ',') : List.of();
        for (int column = 0; column + 1 < Math.min(parts.size(), columns.length); column++) {
            String joined = parts.get(column) + "," + parts.get(column + 1);
            if (isNumber(column)
                    && !isNumber(column + 1)
                    && THOUSANDS.matcher(joined).matches()) {
                throw text.badRecord(
                        describe(column),
                        "the row has more cells than the header, so %s may be one number; if so, put quotes around it, and if not, end the header with a comma too"
                                .formatted(BadValue.shown(joined)),
                        null);
            }
        }
    }

    private boolean isNumber(int index) {
        Column column = columns[index];
        return column != null && column.number;
    }

    private IOException wrongWidth(TextWindow text) throws IOException {
        boolean few = cells < columns.length;
        return text.badRecord(
                describe(Math.min(cells, columns.length)),
                "the row ends at column %s, and the header at %s%s"
                        .formatted(
                                few ? cells : filledCells,
                                columns.length,
                                few ? "" : "; a value that holds the separator needs quotes around it"),
                null);
    }

    /** Where the parser was when it gave up. */
    String describeCurrentColumn() {
        return describe(cells);
    }

    private String describe(int column) {
        return "column " + (column + 1) + (column < names.size() ? " " + BadValue.shown(names.get(column)) : "");
    }

    @Override
    protected RowBinder<T> buildRecord() {
        return this;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return cells;
    }

    @Override
    protected void setComment(char[] chars, int offset, int length) {}

    @Override
    protected void setEmpty() {}
}
