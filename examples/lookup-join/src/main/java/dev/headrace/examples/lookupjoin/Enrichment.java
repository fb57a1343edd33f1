package dev.headrace.examples.lookupjoin;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.accumulators.LongCounter;
import dev.headrace.datastream.accumulators.LongMinimum;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.examples.lookupjoin.Orders.Order;
import dev.headrace.paimon.PaimonTable;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** The job: each order is joined with its product, all of whose details are read. */
final class Enrichment {
    @SuppressWarnings("ArrayRecordComponent")
    record Product(long id, byte[] details) {}

    record Enriched(long order, long checksum) {}

    /** The checksum covers the details of every match, so it is the same whatever the cache. */
    record Outcome(long matches, long checksum, double loadSeconds, double joinSeconds) {}

    private Enrichment() {}

    static Outcome run(Path table, LookupCache cache, long orders, Orders generator) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.getConfig().setProgressBarEnabled(true);
        env.fromSequence(0, orders - 1)
                .map(generator)
                .lookupJoin(PaimonTable.at(table, Product.class))
                .where(Order::productId)
                .equalTo("id")
                .cache(cache)
                .apply(Enrichment::enrich)
                .map(new Tally())
                .sinkTo(new DiscardingSink<>());

        long start = System.nanoTime();
        JobExecutionResult result = env.execute("lookup-join");
        long end = System.nanoTime();
        long firstMatch = Math.min(end, total(result, "first"));
        return new Outcome(
                total(result, "matches"),
                total(result, "checksum"),
                (firstMatch - start) / 1e9,
                (end - firstMatch) / 1e9);
    }

    private static long total(JobExecutionResult result, String accumulator) {
        return requireNonNull(result.<Long>getAccumulatorResult(accumulator));
    }

    private static Enriched enrich(Order order, Product product) {
        CRC32C checksum = new CRC32C();
        checksum.update(product.details());
        return new Enriched(order.number(), checksum.getValue());
    }

    private static final class Tally extends RichMapFunction<Enriched, Enriched> {
        private static final long serialVersionUID = 1L;

        private final LongCounter matches = new LongCounter();
        private final LongCounter checksum = new LongCounter();
        private final LongMinimum firstMatch = new LongMinimum();

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator("matches", matches);
            getRuntimeContext().addAccumulator("checksum", checksum);
            getRuntimeContext().addAccumulator("first", firstMatch);
        }

        @Override
        public Enriched map(Enriched result) {
            if (matches.getLocalValuePrimitive() == 0) {
                firstMatch.add(System.nanoTime());
            }
            matches.add(1);
            checksum.add(result.checksum());
            return result;
        }
    }
}
