package dev.headrace.files;

import static java.util.Objects.requireNonNull;

import dev.headrace.formats.text.TextSettings;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.formats.values.Slot;
import dev.headrace.formats.values.Spelling;
import dev.headrace.types.TypeInformation;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the formats that fill a record's fields have in common. Each {@code with} method returns a changed copy.
 *
 * @param <F> the format's own class
 */
public abstract class RecordFormat<T, F extends RecordFormat<T, F>> extends StreamFormat<T> implements Cloneable {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private String charsetName = "UTF-8";
    private int maxRecordLength = DEFAULT_LIMIT;
    private ReadRules rules = ReadRules.DEFAULT;

    RecordFormat(TypeInformation<T> type) {
        this.type = type;
    }

    @Override
    public final TypeInformation<T> getProducedType() {
        return type;
    }

    /** The default is UTF-8. */
    public final F withCharset(String name) {
        return changed(copy -> copy.charsetName = Charset.forName(name).name());
    }

    /** The default is 16,777,216. */
    public final F withMaxRecordLength(int characters) {
        return changed(copy -> copy.maxRecordLength = checkLimit(characters));
    }

    /** A point or a comma; the other may then part thousands. Without it, a number such as {@code 1,234} is refused. */
    public final F withDecimalSeparator(char separator) {
        if (separator != '.' && separator != ',') {
            throw new IllegalArgumentException("The decimal separator is a point or a comma, not '" + separator + "'.");
        }
        return spelled(rules.spelling().withDecimalMark(separator));
    }

    /** Reads {@code 03/04/2026} as 3 April. */
    public final F withDayFirst() {
        return spelled(rules.spelling().withDayFirst(true));
    }

    /** Reads {@code 03/04/2026} as 4 March. */
    public final F withMonthFirst() {
        return spelled(rules.spelling().withDayFirst(false));
    }

    /** A pattern of {@link java.time.format.DateTimeFormatter}, in English. Dates that start with the year still work. */
    public final F withDatePattern(String pattern) {
        return spelled(rules.spelling().withDatePattern(pattern));
    }

    /** The zone of times that name none, where the field is an instant. */
    public final F withZone(ZoneId zone) {
        return spelled(rules.spelling().withZone(requireNonNull(zone, "zone")));
    }

    /** Fills a field from the column or key of another name. */
    public final F withFieldName(String field, String nameInFile) {
        List<String> fields = slots().list().stream().map(Slot::name).toList();
        if (!fields.contains(field)) {
            throw new IllegalArgumentException(type + " has no field " + field + "; its fields are " + fields + ".");
        }
        return under(rules.withName(field, nameInFile));
    }

    private F spelled(Spelling other) {
        return under(rules.with(other));
    }

    final F under(ReadRules other) {
        F copy = changed(format -> format.rules = other);
        copy.prepare();
        return copy;
    }

    private F changed(Consumer<RecordFormat<T, F>> change) {
        F copy = copy();
        change.accept(copy);
        return copy;
    }

    @SuppressWarnings("unchecked")
    final F copy() {
        try {
            return (F) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    final ReadRules rules() {
        return rules;
    }

    /** Throws now, and not in the job, if the type cannot be read by the rules. */
    abstract void prepare();

    abstract RecordSlots<T> slots();

    @Override
    final TextSettings settings() {
        return new TextSettings(Charset.forName(charsetName), maxRecordLength, "withCharset", "withMaxRecordLength");
    }
}
