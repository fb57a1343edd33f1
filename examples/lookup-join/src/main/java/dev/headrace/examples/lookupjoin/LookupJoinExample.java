package dev.headrace.examples.lookupjoin;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.memory.MemorySize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** {@code ./run lookup-join [make] DIR ...}: writes a Paimon table, or enriches a stream from it. */
public final class LookupJoinExample {
    private static final String USAGE = """
            Usage: ./run lookup-join make DIR ROWS ROW_BYTES
                   ./run lookup-join DIR [--cache rocksdb|heap] [--records N] [--skew EXPONENT]""";
    private static final Map<String, String> DEFAULTS =
            Map.of("--cache", "rocksdb", "--records", "10000000", "--skew", "1.2");
    private static final int LARGEST_ROW = 1 << 20;

    private LookupJoinExample() {}

    public static void main(String[] args) throws Exception {
        try {
            System.out.println(run(args));
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + USAGE);
            System.exit(2);
        } catch (IOException | JobExecutionException e) {
            System.err.println("lookup-join: " + (e.getClass() == IOException.class ? e.getMessage() : e));
            System.exit(1);
        }
    }

    static String run(String... args) throws Exception {
        if (args.length == 4 && args[0].equals("make")) {
            long rows = number("ROWS", args[2], 1, Integer.MAX_VALUE);
            Products.make(Path.of(args[1]), rows, (int) number("ROW_BYTES", args[3], Long.BYTES, LARGEST_ROW));
            return "Wrote " + rows + " rows to " + args[1] + ".";
        }
        if (args.length % 2 == 0 || args[0].equals("make")) {
            throw new IllegalArgumentException("An argument is missing.");
        }
        Map<String, String> options = new HashMap<>();
        for (int i = 1; i < args.length; i += 2) {
            if (!DEFAULTS.containsKey(args[i])) {
                throw new IllegalArgumentException("There is no option " + args[i] + ".");
            }
            options.put(args[i], args[i + 1]);
        }
        return join(Path.of(args[0]), name -> options.getOrDefault(name, DEFAULTS.getOrDefault(name, "")));
    }

    private static String join(Path table, UnaryOperator<String> option) throws Exception {
        LookupCache cache = switch (option.apply("--cache")) {
            case "rocksdb" -> LookupCache.rocksDb();
            // The table does not change here, so no room is kept for a reload.
            case "heap" ->
                LookupCache.heap()
                        .withHeapLimit(new MemorySize(Runtime.getRuntime().maxMemory() / 4 * 3));
            default -> throw new IllegalArgumentException("The cache is rocksdb or heap.");
        };
        long records = number("--records", option.apply("--records"), 1, Long.MAX_VALUE);
        if (!option.apply("--skew").matches("[0-9](\\.[0-9]+)?")) {
            throw new IllegalArgumentException("The skew is a number such as 1.2, or 0 for evenly spread keys.");
        }
        Orders orders = new Orders(Products.count(table), Double.parseDouble(option.apply("--skew")));
        Enrichment.Outcome outcome = Enrichment.run(table, cache, records, orders);
        return String.format(
                Locale.ROOT,
                """
                matches: %d of %d records (checksum %x)
                loading: %.1f s
                rate: %.0f records/s
                peak resident memory: %s""",
                outcome.matches(),
                records,
                outcome.checksum(),
                outcome.loadSeconds(),
                records / outcome.joinSeconds(),
                peakResidentMemory());
    }

    private static long number(String name, String text, long least, long most) {
        if (!text.matches("[0-9]{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw new IllegalArgumentException(
                    "%s is a whole number from %d to %d, not \"%s\".".formatted(name, least, most, text));
        }
        return Long.parseLong(text);
    }

    private static String peakResidentMemory() throws IOException {
        Path status = Path.of("/proc/self/status");
        if (Files.exists(status)) {
            for (String line : Files.readAllLines(status)) {
                if (line.startsWith("VmHWM:")) {
                    return Long.parseLong(line.replaceAll("[^0-9]", "")) / 1024 + " MB";
                }
            }
        }
        return "known on Linux only";
    }
}
