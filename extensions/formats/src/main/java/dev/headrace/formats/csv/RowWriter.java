package dev.headrace.formats.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.headrace.formats.values.Table;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes records as rows that {@link CsvRecords} reads back. One thread at a time. */
public final class RowWriter<T> implements QuoteStrategy {
    private final Table<T> table;
    private final CsvDialect dialect;
    private final boolean belowHeader;
    private final @Nullable String[] cells;
    private final @Nullable String[] headerCells;
    private final boolean[] quoted;
    private final int firstNotText;
    private final StringWriter line = new StringWriter();
    private final CsvWriter writer;

    public RowWriter(Table<T> table, CsvDialect dialect, boolean belowHeader) {
        this.table = table;
        this.dialect = dialect;
        this.belowHeader = belowHeader;
        cells = new String[table.columns().size()];
        quoted = new boolean[cells.length];
        firstNotText = IntStream.range(0, cells.length)
                .filter(column -> !table.holdsText(column))
                .findFirst()
                .orElse(-1);
        writer = CsvWriter.builder()
                .fieldSeparator(dialect.separatorOrComma())
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(this)
                .bufferSize(0)
                .build(line);
        setNames();
        headerCells = cells.clone();
    }

    /** Without its line feed. */
    public String header() {
        setNames();
        return join();
    }

    private void setNames() {
        for (int column = 0; column < cells.length; column++) {
            setText(column, table.columns().get(column));
        }
    }

    /** Without its line feed. */
    public String row(T record) {
        table.fill(record, cells);
        boolean empty = true;
        for (int column = 0; column < cells.length; column++) {
            String cell = cells[column];
            if (cell != null && table.holdsText(column)) {
                setText(column, cell);
            } else {
                cells[column] = cell == null ? Objects.toString(dialect.nullText(), "") : cell;
                quoted[column] = false;
            }
            empty &= !quoted[column] && "".equals(cells[column]);
        }
        if (empty) {
            return rowOfNulls();
        }
        if (Arrays.equals(cells, headerCells)) {
            // Or it would be taken for the header of a joined file.
            Arrays.fill(quoted, true);
        }
        return join();
    }

    /**
     * Bare separators would be taken for a spreadsheet's empty row. Quotes tell them apart, but make a value of null text.
     * So a row of only text differs from the header in its line end instead.
     */
    private String rowOfNulls() {
        if (firstNotText < 0 && belowHeader) {
            return join() + "\r";
        }
        quoted[Math.max(0, firstNotText)] = true;
        return join();
    }

    private void setText(int column, String text) {
        String cell = dialect.guard().guarded(text);
        cells[column] = cell;
        quoted[column] = text.isEmpty() || cell.equals(dialect.nullText()) || needsQuotes(text);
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
