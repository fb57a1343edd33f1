package dev.headrace.benchmarks.files;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** The shapes of the benchmark's records, each with the binding that a user of FastCSV would write by hand. */
public enum Table {
    /** Mixed types, with a date and a decimal. */
    ORDERS(Order.class) {
        @Override
        Object next(Random random) {
            return new Order(
                    random.nextLong(1L << 40),
                    words(random, 2),
                    LocalDate.ofEpochDay(random.nextInt(18_000, 21_000)),
                    BigDecimal.valueOf(random.nextInt(1_000_000), 2),
                    random.nextInt(100),
                    random.nextBoolean());
        }

        @Override
        Object bind(CsvRecord row) {
            return new Order(
                    Long.parseLong(row.getField(0)),
                    row.getField(1),
                    LocalDate.parse(row.getField(2)),
                    new BigDecimal(row.getField(3)),
                    Integer.parseInt(row.getField(4)),
                    Boolean.parseBoolean(row.getField(5)));
        }
    },
    /** Text alone, partly quoted, so that there is no conversion to gain on. */
    NOTES(Note.class) {
        @Override
        Object next(Random random) {
            return new Note(words(random, 1), words(random, 3), words(random, 8) + ", " + words(random, 8));
        }

        @Override
        Object bind(CsvRecord row) {
            return new Note(row.getField(0), row.getField(1), row.getField(2));
        }
    },
    /** So short that the cost of each record counts most. */
    COUNTS(Count.class) {
        @Override
        Object next(Random random) {
            return new Count(random.nextInt(1000), random.nextInt(100_000), random.nextInt(10));
        }

        @Override
        Object bind(CsvRecord row) {
            return new Count(
                    Integer.parseInt(row.getField(0)),
                    Long.parseLong(row.getField(1)),
                    Integer.parseInt(row.getField(2)));
        }
    };

    private static final List<String> WORDS =
            List.of("river", "mill", "wheel", "a", "sluice", "grain", "caf\u00e9", "downstream", "of", "millstone");

    public record Order(long id, String customer, LocalDate day, BigDecimal amount, int items, boolean paid) {}

    public record Note(String author, String title, String body) {}

    public record Count(int sensor, long total, int faults) {}

    private final Class<?> type;

    Table(Class<?> type) {
        this.type = type;
    }

    @SuppressWarnings("unchecked")
    Class<Object> type() {
        return (Class<Object>) type;
    }

    abstract Object next(Random random);

    abstract Object bind(CsvRecord row);

    private static String words(Random random, int count) {
        return String.join(
                " ", random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).toList());
    }
}
