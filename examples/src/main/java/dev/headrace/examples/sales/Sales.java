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
import java.util.Comparator;
import java.util.List;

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
        String toLine() {
            return region.replaceAll("\\p{Cc}", " ") + "\t"
                    + amount.setScale(2, RoundingMode.HALF_UP).toPlainString();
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

        List<Total> totals = StreamExecutionEnvironment.getExecutionEnvironment()
                .fromSource(sales, WatermarkStrategy.noWatermarks(), "Sales")
                .map(sale -> new Total(sale.region(), sale.amount()))
                .keyBy(Total::region)
                .window(GlobalWindows.createWithEndOfStreamTrigger())
                .reduce((sum, next) -> new Total(sum.region(), sum.amount().add(next.amount())))
                .executeAndCollect(Integer.MAX_VALUE);

        return totals.stream()
                .sorted(Comparator.comparing(Total::region))
                .map(Total::toLine)
                .toList();
    }
}
