package dev.headrace.formats.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.headrace.formats.text.TextWindow;
import dev.headrace.formats.values.BadValue;
import dev.headrace.formats.values.Kind;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.formats.values.Slot;
import dev.headrace.formats.values.Spelling;
import dev.headrace.formats.values.ValueReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts a row's cells straight from the parser's buffer. A fault is kept until the row's end, so the parser goes on. */
final class RowBinder<T> extends CsvCallbackHandler<RowBinder<T>> {
    private static final Pattern THOUSANDS = Pattern.compile("[-+(\\p{Sc}]*[1-9]\\d{0,2},\\d{3}(?:\\.\\d+)?\\)?");
    private static final Pattern ANY_THOUSANDS = Pattern.compile("\\d,\\d{3}[.,)]");

    private final RecordSlots<T> slots;
    private final Header header;
    private final List<String> names;
    private final @Nullable Column[] columns;
    private final @Nullable Object[] values;
    private final char @Nullable [] nullText;
    private final boolean onlyText;
    private int cells;
    private int filledCells;
    private int quotedCells;
    private int faultyColumn;
    private @Nullable String fault;

    /** @param text whether quotes make a value of what is otherwise null */
    private record Column(
            int slot,
            @Nullable ValueReader reader,
            @Nullable Function<@Nullable String, @Nullable Object> parser,
            FormulaGuard guard,
            boolean text,
            boolean number,
            boolean optional,
            boolean primitive) {}

    RowBinder(RecordSlots<T> slots, Header header, CsvDialect dialect, Spelling spelling) {
        this.slots = slots;
        this.header = header;
        names = header.names();
        columns = new Column[names.size()];
        values = new Object[slots.list().size()];
        String forNull = dialect.nullText();
        nullText = forNull == null ? null : forNull.toCharArray();
        // Spreadsheets fall back on other separators where the comma is decimal, and there a point parts thousands.
        Spelling here = spelling.withPointUsual(header.separator() == ',');
        for (int slot = 0; slot < values.length; slot++) {
            if (header.given()[slot] != 0) {
                columns[header.columnOfSlot()[slot]] = column(slot, dialect.guard(), here);
            }
        }
        boolean all = true;
        for (Column column : columns) {
            all &= column != null && column.text;
        }
        onlyText = all;
    }

    private Column column(int index, FormulaGuard guard, Spelling spelling) {
        Slot slot = slots.list().get(index);
        Kind kind = Kind.of(slot.type());
        return new Column(
                index,
                slot.parser() == null ? new ValueReader(slot.type(), spelling) : null,
                slot.parser(),
                // No other value starts with an apostrophe.
                kind == null || kind == Kind.STRING || guard == FormulaGuard.NONE ? guard : FormulaGuard.ALL,
                Kind.isWrittenAsText(slot.type()),
                kind != null && kind.isNumber(),
                slot.optional(),
                slot.type().isPrimitive());
    }

    @Override
    protected void beginRecord(long line) {
        cells = 0;
        filledCells = 0;
        quotedCells = 0;
        fault = null;
    }

    @Override
    protected void addField(char[] chars, int offset, int length, boolean quoted) {
        int from = offset;
        int to = offset + length;
        if (quoted) {
            quotedCells++;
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
                values[column.slot] = convert(column, chars, from, to, quoted);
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
        boolean absent = !(quoted && column.text)
                && (from == to
                        ? nullText == null || nullText.length == 0 || column.optional || !column.text
                        : nullText != null && Arrays.equals(nullText, 0, nullText.length, chars, from, to));
        int start = column.guard.isGuarded(chars, from, to) ? from + 1 : from;
        if (column.reader == null) {
            return requireNonNull(column.parser).apply(absent ? null : new String(chars, start, to - start));
        }
        Object value = absent ? null : column.reader.read(chars, start, to);
        if (value == null && column.primitive) {
            throw new BadValue("means that "
                    + BadValue.noPrimitive(slots.list().get(column.slot).type()));
        }
        return column.optional ? Optional.ofNullable(value) : value;
    }

    /**
     * Whether the row last parsed stands for no record. One of empty cells does stand for a record if only some are quoted,
     * as no spreadsheet writes them, or if all columns are text and it is quoted or {@code marked}.
     */
    boolean isEmpty(boolean marked) {
        if (filledCells > 0) {
            return false;
        }
        return quotedCells == 0
                ? !(marked && onlyText && cells == columns.length)
                : quotedCells == cells && cells > 1 && !onlyText;
    }

    /** Of the row last parsed. */
    T toRecord(TextWindow text) throws IOException {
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
            return slots.create(values, header.given());
        } catch (RuntimeException e) {
            throw text.badRecord("", BadValue.refusal(e), e);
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
    protected void setEmpty() {
        addField(new char[0], 0, 0, false);
    }
}
