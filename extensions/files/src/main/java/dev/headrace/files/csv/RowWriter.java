package dev.headrace.files.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.headrace.files.values.Kind;
import dev.headrace.serializers.binding.RecordBinding;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes records as rows that {@link CsvRecords} reads back. One thread at a time. */
public final class RowWriter<T> implements QuoteStrategy {
    private final RecordBinding<T> binding;
    private final CsvDialect dialect;
    private final Kind[] kinds;
    private final String[] cells;
    private final String[] headerCells;
    private final boolean[] quoted;
    private final StringWriter line = new StringWriter();
    private final CsvWriter writer;

    public RowWriter(RecordBinding<T> binding, CsvDialect dialect) {
        this.binding = binding;
        this.dialect = dialect;
        kinds = CellType.ofFields(binding).stream().map(CellType::kind).toArray(Kind[]::new);
        cells = new String[kinds.length];
        quoted = new boolean[kinds.length];
        writer = CsvWriter.builder()
                .fieldSeparator(dialect.separatorOrComma())
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(this)
                .bufferSize(0)
                .build(line);
        setNames();
        headerCells = cells.clone();
    }

    /** Without a line end. */
    public String header() {
        setNames();
        return join();
    }

    private void setNames() {
        List<String> names = binding.names();
        for (int field = 0; field < cells.length; field++) {
            setText(field, names.get(field));
        }
    }

    /** Without a line end. */
    public String row(T record) {
        boolean empty = true;
        for (int field = 0; field < cells.length; field++) {
            Object value = binding.get(record, field);
            set(field, value instanceof Optional<?> optional ? optional.orElse(null) : value);
            empty &= cells[field].isEmpty();
        }
        // Bare separators would be taken for an empty row.
        quoted[0] |= empty;
        if (Arrays.equals(cells, headerCells)) {
            // Or it would be taken for the header of a joined file.
            Arrays.fill(quoted, true);
        }
        return join();
    }

    private void set(int field, @Nullable Object value) {
        Kind kind = kinds[field];
        if (value != null && (kind.isText() || kind == Kind.BYTES)) {
            setText(field, kind.format(value));
        } else {
            cells[field] = value == null ? Objects.toString(dialect.nullText(), "") : kind.format(value);
            quoted[field] = false;
        }
    }

    private void setText(int field, String text) {
        cells[field] = dialect.guardsFormulas() ? Formulas.guarded(text) : text;
        quoted[field] = cells[field].equals(dialect.nullText()) || (!text.isEmpty() && needsQuotes(text));
    }

    /** Beyond what FastCSV quotes: spaces at the edges, and what a spreadsheet in another locale would cut at. */
    private static boolean needsQuotes(String text) {
        return RowBinder.isPadding(text.charAt(0))
                || RowBinder.isPadding(text.charAt(text.length() - 1))
                || text.charAt(0) == '\uFEFF'
                || text.indexOf(';') >= 0
                || text.indexOf(',') >= 0
                || text.indexOf('\t') >= 0;
    }

    private String join() {
        StringBuffer written = line.getBuffer();
        written.setLength(0);
        writer.writeRecord(cells);
        return written.substring(0, written.length() - 1);
    }

    @Override
    public boolean quoteEmpty(int lineNumber, int field) {
        return quoted[field];
    }

    @Override
    public boolean quoteValue(int lineNumber, int field, String value) {
        return quoted[field];
    }
}
