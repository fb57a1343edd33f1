package dev.headrace.examples.sales;

import dev.headrace.examples.sales.Sales.Sale;
import dev.headrace.files.CsvReaderFormat;
import dev.headrace.files.JsonReaderFormat;
import dev.headrace.files.RecordFormat;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;

/** The command line. Its options have the names of the format's settings, since the messages name those. */
record SalesOptions(String file, RecordFormat<Sale, ?> format) {
    static final String USAGE = """
            Usage: ./run sales FILE [--withDayFirst | --withMonthFirst] [--withDatePattern=PATTERN]
                                    [--withDecimalSeparator=,] [--withCharset=NAME]
            FILE ends in .csv, .tsv, .json or .jsonl, perhaps with .gz after that, and has region, day and amount.""";

    static SalesOptions parse(List<String> args) {
        List<String> files = args.stream().filter(arg -> !arg.startsWith("--")).toList();
        if (files.size() != 1) {
            throw new IllegalArgumentException("give one file.");
        }
        RecordFormat<Sale, ?> format = formatOf(files.get(0));
        for (String arg : args) {
            format = arg.startsWith("--") ? apply(arg, format) : format;
        }
        return new SalesOptions(files.get(0), format);
    }

    private static RecordFormat<Sale, ?> formatOf(String file) {
        String name = file.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "csv", "tsv" -> CsvReaderFormat.forPojo(Sale.class);
            case "json", "jsonl", "ndjson" -> JsonReaderFormat.forPojo(Sale.class);
            default -> throw new IllegalArgumentException("the name " + file + " does not tell its format.");
        };
    }

    private static RecordFormat<Sale, ?> apply(String option, RecordFormat<Sale, ?> format) {
        int equals = option.indexOf('=');
        String value = option.substring(equals + 1);
        return switch (equals < 0 ? option : option.substring(0, equals + 1)) {
            case "--withDayFirst" -> format.withDayFirst();
            case "--withMonthFirst" -> format.withMonthFirst();
            case "--withDatePattern=" -> format.withDatePattern(value);
            case "--withDecimalSeparator=" -> format.withDecimalSeparator(value.length() == 1 ? value.charAt(0) : '?');
            case "--withCharset=" -> {
                if (!Charset.isSupported(value)) {
                    throw new IllegalArgumentException("there is no charset " + value + ".");
                }
                yield format.withCharset(value);
            }
            default -> throw new IllegalArgumentException("there is no option " + option + ".");
        };
    }
}
