package dev.headrace.examples.sales;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.examples.Terminal;
import dev.headrace.files.FileSource;
import dev.headrace.files.StreamFormat;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code ./run sales FILE}: totals the amounts by region in a CSV or JSON file. */
public final class Sales {
    /** What the constructor refuses is a bad record, reported with its file and line. */
    record Sale(String region, LocalDate day, BigDecimal amount) {
        Sale {
            // An accent may be saved as part of its letter or after it, and both are the same region.
            region = region == null
                    ? ""
                    : Normalizer.normalize(region, Normalizer.Form.NFC).strip();
            if (region.isEmpty() || day == null || amount == null) {
                throw new IllegalArgumentException(
                        "the " + (region.isEmpty() ? "region" : day == null ? "day" : "amount") + " is empty");
            }
        }
    }

    record Total(String region, BigDecimal amount) {
        /** A tab or a line break in a region's name would look like another column or row. */
        String name() {
            return region.replaceAll("\\p{Cc}", " ");
        }

        String toLine() {
            return name() + "\t" + amount.setScale(2, RoundingMode.HALF_UP).toPlainString();
        }
    }

    private Sales() {}

    public static void main(String[] args) throws Exception {
        SalesOptions options;
        try {
            options = SalesOptions.parse(List.of(args));
        } catch (IllegalArgumentException e) {
            System.err.println("sales: " + e.getMessage() + "\n" + SalesOptions.USAGE);
            System.exit(2);
            return;
        }
        Terminal.printOrExplain("sales", () -> totals(Path.of(options.file()), options.format()));
    }

    static List<String> totals(Path file, StreamFormat<Sale> format) throws Exception {
        FileSource<Sale> sales =
                FileSource.forRecordStreamFormat(format, file).splitLargeFiles().build();

        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.getConfig().setProgressBarEnabled(true);
        List<Total> totals = env.fromSource(sales, WatermarkStrategy.noWatermarks(), "Sales")
                .map(sale -> new Total(sale.region(), sale.amount()))
                .keyBy(Total::region)
                .window(GlobalWindows.createWithEndOfStreamTrigger())
                .reduce((sum, next) -> new Total(sum.region(), sum.amount().add(next.amount())))
                .executeAndCollect(Integer.MAX_VALUE);

        totals.sort(Comparator.comparing(Total::region));
        doubts(totals).forEach(doubt -> Terminal.warn("sales", doubt));
        return totals.stream().map(Total::toLine).toList();
    }

    /** Whether {@code North} and {@code NORTH.} are one region is for the user to say. */
    static List<String> doubts(List<Total> totals) {
        List<String> doubts = new ArrayList<>(totals.isEmpty() ? List.of("the file holds no sales.") : List.of());
        Map<String, Total> byLetters = new HashMap<>();
        for (Total total : totals) {
            String letters = Normalizer.normalize(total.region(), Normalizer.Form.NFKC)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[\\p{P}\\p{Z}\\p{C}]", "");
            Total alike = byLetters.putIfAbsent(letters, total);
            if (alike != null) {
                doubts.add("the regions \"%s\" and \"%s\" look alike, and are totalled apart."
                        .formatted(alike.name(), total.name()));
            }
        }
        return doubts;
    }
}
