package dev.headrace.formats.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.formats.text.TextWindow;
import dev.headrace.formats.values.BadValue;
import dev.headrace.formats.values.Names;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.formats.values.Slot;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The row that names the columns.
 *
 * @param names without the unnamed columns at the end
 * @param width with them
 * @param given for each slot the rank of its column, or zero if it has none
 */
@SuppressWarnings("ArrayRecordComponent") // Headers are never compared.
record Header(char separator, List<String> names, int width, int[] columnOfSlot, byte[] given) {
    static final String USUAL_SEPARATORS = ",;\t|";
    private static final int MOST_ROWS_ABOVE = 100;
    private static final int LONGEST_MESSAGE = 600;

    /** A row as one separator cuts it, and how many of the fields it then names. */
    private record Candidate(char separator, List<String> names, long matches) {
        boolean beats(Candidate other) {
            return matches != other.matches ? matches > other.matches : names.size() > other.names.size();
        }
    }

    static Header of(char separator, List<String> cells, RecordSlots<?> slots, Names known) {
        int named = cells.size();
        while (named > 0 && cells.get(named - 1).isBlank()) {
            named--;
        }
        List<String> names = cells.subList(0, named);
        int[] columnOfSlot = new int[slots.list().size()];
        byte[] given = new byte[columnOfSlot.length];
        String[] ties = new String[given.length];
        for (int column = 0; column < named; column++) {
            Names.Match match = known.of(names.get(column));
            int slot = match.slot();
            if (slot >= 0
                    && match.rank() > given[slot]
                    && slots.list().get(slot).fitsCell()) {
                columnOfSlot[slot] = column;
                given[slot] = match.rank();
                ties[slot] = null;
            } else if (slot >= 0 && match.rank() == given[slot]) {
                ties[slot] = "the columns \"%s\" and \"%s\" both match the field %s; rename one"
                        .formatted(
                                names.get(columnOfSlot[slot]),
                                names.get(column),
                                slots.list().get(slot).name());
            }
        }
        for (String tie : ties) {
            if (tie != null) {
                throw new IllegalArgumentException(tie);
            }
        }
        List<String> missing = Arrays.equals(given, new byte[given.length])
                ? slots.list().stream().map(Slot::name).toList()
                : slots.missing(given);
        if (!missing.isEmpty()) {
            throw new IllegalArgumentException(
                    "there is no column for " + String.join(", ", missing) + "; the columns are " + names);
        }
        return new Header(separator, names, cells.size(), columnOfSlot, given);
    }

    /** The first row that names every field that may not be left out, or null if the file holds nothing. */
    static @Nullable Header find(TextWindow text, RowCutter rows, String separators, RecordSlots<?> slots, Names known)
            throws IOException {
        BadInputException closest = null;
        long mostMatches = -1;
        for (int seen = 0; seen <= MOST_ROWS_ABOVE && rows.cutNext(); ) {
            String row = textOf(text);
            if (row.chars().allMatch(c -> c <= ' ' || separators.indexOf(c) >= 0)) {
                continue;
            }
            seen++;
            Candidate best = bestCut(row, separators, known);
            try {
                return of(best.separator, best.names, slots, known);
            } catch (IllegalArgumentException e) {
                if (best.matches == slots.list().size()) {
                    throw noHeader(text, e, best);
                }
                if (best.matches > mostMatches) {
                    mostMatches = best.matches;
                    closest = noHeader(text, e, best);
                }
            }
        }
        if (closest != null) {
            throw closest;
        }
        return null;
    }

    /** Without its header no row can be read, so this is no matter for the dead letters. */
    private static String textOf(TextWindow text) throws IOException {
        try {
            return text.recordText();
        } catch (BadRecordException e) {
            throw text.badInput(e.getDeadLetter().cause());
        }
    }

    private static BadInputException noHeader(TextWindow text, IllegalArgumentException fault, Candidate row)
            throws IOException {
        String reason = String.valueOf(fault.getMessage());
        return text.badInput(
                BadValue.printable(reason.substring(0, Math.min(reason.length(), LONGEST_MESSAGE)))
                        + (row.matches > 0
                                ? ". A column of another name needs withFieldName, and one that may be left out an Optional or withMissingColumnsAsNull"
                                : ". A file with no header needs withColumns, and one with an unusual separator withSeparator"));
    }

    private static Candidate bestCut(String row, String separators, Names known) {
        Candidate best = new Candidate(separators.charAt(0), List.of(), 0);
        for (int i = 0; i < separators.length(); i++) {
            char separator = separators.charAt(i);
            List<String> names = cells(row, separator);
            long matches = names.stream()
                    .mapToInt(name -> known.of(name).slot())
                    .filter(field -> field >= 0)
                    .distinct()
                    .count();
            Candidate cut = new Candidate(separator, names, matches);
            best = cut.beats(best) ? cut : best;
        }
        return best;
    }

    static List<String> cells(String row, char separator) {
        List<String> cells;
        try {
            cells = CsvReader.builder()
                    .fieldSeparator(separator)
                    .trimWhitespacesAroundQuotes(true)
                    .maxBufferSize(row.length() + 1)
                    .ofSingleCsvRecord(row)
                    .getFields();
        } catch (CsvParseException notThisSeparator) {
            return List.of();
        }
        return cells.stream()
                .map(name ->
                        FormulaGuard.ALL.isGuarded(name.toCharArray(), 0, name.length()) ? name.substring(1) : name)
                .map(String::strip)
                .toList();
    }
}
