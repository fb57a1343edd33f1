package dev.headrace.files.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.files.text.TextWindow;
import dev.headrace.files.values.Aliases;
import dev.headrace.files.values.BadValue;
import dev.headrace.serializers.binding.RecordBinding;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The row that names the columns.
 *
 * @param names without the unnamed columns at the end
 * @param width with them
 */
@SuppressWarnings("ArrayRecordComponent") // Headers are never compared.
record Header(char separator, List<String> names, int width, int[] columnOfField) {
    static final String USUAL_SEPARATORS = ",;\t|";
    private static final int MOST_ROWS_ABOVE = 100;
    private static final int LONGEST_MESSAGE = 600;

    /** A row as one separator cuts it, and how many of the fields it then names. */
    private record Candidate(char separator, List<String> names, long matches) {
        boolean beats(Candidate other) {
            return matches != other.matches ? matches > other.matches : names.size() > other.names.size();
        }
    }

    static Header of(char separator, List<String> cells, RecordBinding<?> binding, Aliases aliases) {
        int named = cells.size();
        while (named > 0 && cells.get(named - 1).isBlank()) {
            named--;
        }
        List<String> names = cells.subList(0, named);
        return new Header(
                separator,
                names,
                cells.size(),
                binding.columnsIn(names.stream().map(aliases::resolve).toList()));
    }

    /** The first row that names every field, or null if the file holds nothing. */
    static @Nullable Header find(
            TextWindow text, RowCutter rows, String separators, RecordBinding<?> binding, Aliases aliases)
            throws IOException {
        BadInputException closest = null;
        long mostMatches = -1;
        for (int seen = 0; seen <= MOST_ROWS_ABOVE && rows.cutNext(); ) {
            checkBytes(text);
            String row = text.recordText();
            if (row.chars().allMatch(c -> c <= ' ' || separators.indexOf(c) >= 0)) {
                continue;
            }
            seen++;
            Candidate best = bestCut(row, separators, binding, aliases);
            try {
                return of(best.separator, best.names, binding, aliases);
            } catch (IllegalArgumentException e) {
                if (best.matches == binding.names().size()) {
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
    private static void checkBytes(TextWindow text) throws IOException {
        try {
            text.checkBytes();
        } catch (BadRecordException e) {
            throw text.badFile(e.getDeadLetter().cause());
        }
    }

    private static BadInputException noHeader(TextWindow text, IllegalArgumentException fault, Candidate row)
            throws IOException {
        String reason = String.valueOf(fault.getMessage());
        return text.badFile(
                BadValue.printable(reason.substring(0, Math.min(reason.length(), LONGEST_MESSAGE)))
                        + (row.matches > 0
                                ? ". A column of another name needs withFieldName"
                                : ". A file with no header needs withColumns, and one with an unusual separator withSeparator"));
    }

    private static Candidate bestCut(String row, String separators, RecordBinding<?> binding, Aliases aliases) {
        Candidate best = new Candidate(separators.charAt(0), List.of(), 0);
        for (int i = 0; i < separators.length(); i++) {
            char separator = separators.charAt(i);
            List<String> names = cells(row, separator);
            long matches = names.stream()
                    .mapToInt(name -> binding.fieldOf(aliases.resolve(name)))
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
                .map(name -> Formulas.isGuarded(name.toCharArray(), 0, name.length()) ? name.substring(1) : name)
                .map(String::strip)
                .toList();
    }
}
