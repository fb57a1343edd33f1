package dev.headrace.formats.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.headrace.formats.text.RecordFeed;
import dev.headrace.formats.text.Records;
import dev.headrace.formats.text.TextWindow;
import dev.headrace.formats.values.Names;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.RecordSlots;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file as records. */
public final class CsvRecords<T> extends Records<T> {
    private final RecordSlots<T> slots;
    private final CsvDialect dialect;
    private final ReadRules rules;
    private final String separators;
    private final RowCutter rows;
    private final RecordFeed feed;
    private char separator;
    private byte @Nullable [] headerRow;
    private boolean headerEndsInLineFeed;
    private @Nullable RowBinder<T> binder;
    private @Nullable Iterator<RowBinder<T>> parser;

    public CsvRecords(TextWindow text, RecordSlots<T> slots, CsvDialect dialect, ReadRules rules) {
        super(text);
        this.slots = slots;
        this.dialect = dialect;
        this.rules = rules;
        separators =
                dialect.separator() == CsvDialect.ANY ? Header.USUAL_SEPARATORS : String.valueOf(dialect.separator());
        rows = new RowCutter(text, separators);
        feed = new RecordFeed();
    }

    @Override
    protected void readHeader() throws IOException {
        List<String> columns = dialect.columns();
        Names names = new Names(slots.list(), rules.renamed());
        Header header = columns == null
                ? Header.find(text, rows, separators, slots, names)
                : Header.of(dialect.separatorOrComma(), columns, slots, names);
        if (header != null) {
            separator = header.separator();
            rows.follow(header);
            // In a single column, the name may as well be a value.
            headerRow = columns == null && header.names().size() > 1
                    ? Arrays.copyOfRange(text.bytes(), text.recordStart(), text.recordEnd())
                    : null;
            headerEndsInLineFeed = columns == null && lineEndLength() == 1;
            binder = new RowBinder<>(slots, header, dialect, rules.spelling());
        }
    }

    @Override
    protected boolean cutNext() throws IOException {
        return rows.cutNext();
    }

    @Override
    protected @Nullable T parse() throws IOException {
        if (repeatsHeader()) {
            return null;
        }
        RowBinder<T> row = requireNonNull(binder);
        try {
            if (rows.isPadded()) {
                // The parser that allows for this is the slower one.
                settings().trimWhitespacesAroundQuotes(true).ofSingleCsvRecord(row, text.recordText());
            } else {
                if (parser == null) {
                    parser = settings().build(row, feed).iterator();
                }
                feed.load(text.decode());
                parser.next();
            }
        } catch (CsvParseException e) {
            parser = null;
            if (e.getCause() != null) {
                // FastCSV wraps whatever is thrown at it, such as a lack of memory, which is not the row's fault.
                throw e;
            }
            throw text.badRecord(
                    row.describeCurrentColumn(),
                    "a quoted cell must end with a quote, right before a separator or the line's end; "
                            + "a quote inside it is written twice",
                    e);
        }
        // See RowWriter for how a record of nulls differs from an empty row.
        return row.isEmpty(headerEndsInLineFeed && lineEndLength() == 2) ? null : row.toRecord(text);
    }

    private int lineEndLength() {
        return text.next() - text.recordEnd();
    }

    /** As it does where files were joined, each perhaps with its byte-order mark. */
    private boolean repeatsHeader() {
        int end = text.recordEnd();
        int start = text.afterByteOrderMark(text.recordStart());
        return headerRow != null
                && end - start == headerRow.length
                && Arrays.equals(headerRow, 0, headerRow.length, text.bytes(), start, end);
    }

    /** The size of a row has been checked when it was cut, and its width will be when it is bound. */
    private CsvReader.CsvReaderBuilder settings() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Integer.MAX_VALUE);
    }
}
