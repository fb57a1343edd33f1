package dev.headrace.files.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.headrace.files.text.RecordFeed;
import dev.headrace.files.text.Records;
import dev.headrace.files.text.TextWindow;
import dev.headrace.files.values.Aliases;
import dev.headrace.files.values.Spelling;
import dev.headrace.serializers.binding.RecordBinding;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file as records. */
public final class CsvRecords<T> extends Records<T> {
    private final RecordBinding<T> binding;
    private final CsvDialect dialect;
    private final Spelling spelling;
    private final Aliases aliases;
    private final String separators;
    private final RowCutter rows;
    private final RecordFeed feed;
    private char separator;
    private char @Nullable [] headerRow;
    private @Nullable RowBinder<T> binder;
    private @Nullable Iterator<RowBinder<T>> parser;

    public CsvRecords(
            TextWindow text, RecordBinding<T> binding, CsvDialect dialect, Spelling spelling, Aliases aliases) {
        super(text);
        this.binding = binding;
        this.dialect = dialect;
        this.spelling = spelling;
        this.aliases = aliases;
        separators =
                dialect.separator() == CsvDialect.ANY ? Header.USUAL_SEPARATORS : String.valueOf(dialect.separator());
        rows = new RowCutter(text, separators);
        feed = new RecordFeed(text);
    }

    @Override
    protected void readHeader() throws IOException {
        List<String> columns = dialect.columns();
        Header header = columns == null
                ? Header.find(text, rows, separators, binding, aliases)
                : Header.of(dialect.separatorOrComma(), columns, binding, aliases);
        if (header != null) {
            separator = header.separator();
            rows.follow(header);
            // In a single column, the name may as well be a value.
            headerRow = columns == null && header.names().size() > 1
                    ? text.recordText().toCharArray()
                    : null;
            binder = new RowBinder<>(binding, header, dialect, spelling);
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
                feed.load();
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
        return row.toRecord(text);
    }

    /** As it does where files were joined, each perhaps with its byte-order mark. */
    private boolean repeatsHeader() {
        char[] chars = text.chars();
        int end = text.recordEnd();
        int start = text.recordStart();
        start += start < end && chars[start] == '\uFEFF' ? 1 : 0;
        return headerRow != null
                && end - start == headerRow.length
                && Arrays.equals(headerRow, 0, headerRow.length, chars, start, end);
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
