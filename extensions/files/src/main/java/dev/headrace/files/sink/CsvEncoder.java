package dev.headrace.files.sink;

import dev.headrace.formats.csv.CsvDialect;
import dev.headrace.formats.csv.CsvTypes;
import dev.headrace.formats.csv.FormulaGuard;
import dev.headrace.formats.csv.RowWriter;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Each record as a row of UTF-8, below a header of the fields' names. Text that a spreadsheet would run as a formula
 * gets an apostrophe in front. Each {@code with} method returns a changed copy.
 */
public final class CsvEncoder<T> implements Encoder<T> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final CsvDialect dialect;
    private final boolean header;
    private final boolean byteOrderMark;
    private final SimpleStringEncoder<String> lines = new SimpleStringEncoder<>();
    private transient @Nullable RowWriter<T> rows;

    private CsvEncoder(TypeInformation<T> type, CsvDialect dialect, boolean header, boolean byteOrderMark) {
        this.type = type;
        this.dialect = dialect;
        this.header = header;
        this.byteOrderMark = byteOrderMark;
    }

    /** For a record too. */
    public static <T> CsvEncoder<T> forPojo(Class<T> type) {
        return forType(TypeInformation.of(type));
    }

    /** Throws now, and not in the job, if a field does not fit into a cell. */
    public static <T> CsvEncoder<T> forType(TypeInformation<T> type) {
        CsvEncoder<T> encoder = new CsvEncoder<>(type, CsvDialect.DEFAULT, true, false);
        encoder.rows();
        return encoder;
    }

    public CsvEncoder<T> withSeparator(char separator) {
        return new CsvEncoder<>(type, dialect.withSeparator(separator), header, byteOrderMark);
    }

    /** What to write for null, which is otherwise an empty cell with no quotes. */
    public CsvEncoder<T> withNullValue(String text) {
        return new CsvEncoder<>(type, dialect.withNullText(text), header, byteOrderMark);
    }

    /** Also puts an apostrophe before text that a spreadsheet would take for a number, a date or a boolean. */
    public CsvEncoder<T> withSpreadsheetGuard() {
        return new CsvEncoder<>(type, dialect.withGuard(FormulaGuard.ALL), header, byteOrderMark);
    }

    /** Writes even formulas as they are, for files that no spreadsheet will open. */
    public CsvEncoder<T> withoutFormulaGuard() {
        return new CsvEncoder<>(type, dialect.withGuard(FormulaGuard.NONE), header, byteOrderMark);
    }

    public CsvEncoder<T> withoutHeader() {
        return new CsvEncoder<>(type, dialect, false, byteOrderMark);
    }

    /** Starts each file with the mark by which Excel knows UTF-8. */
    public CsvEncoder<T> withByteOrderMark() {
        return new CsvEncoder<>(type, dialect, header, true);
    }

    @Override
    public void beginFile(OutputStream stream) throws IOException {
        if (byteOrderMark) {
            stream.write(new byte[] {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF});
        }
        if (header) {
            lines.encode(rows().header(), stream);
        }
    }

    @Override
    public void encode(T element, OutputStream stream) throws IOException {
        lines.encode(rows().row(element), stream);
    }

    private RowWriter<T> rows() {
        if (rows == null) {
            rows = new RowWriter<>(CsvTypes.tableOf(type), dialect, header);
        }
        return rows;
    }
}
