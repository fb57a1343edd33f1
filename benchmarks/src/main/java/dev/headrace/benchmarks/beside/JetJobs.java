package dev.headrace.benchmarks.beside;

import static com.hazelcast.jet.aggregate.AggregateOperations.summingLong;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.Traverser;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.datamodel.Tuple2;
import com.hazelcast.jet.pipeline.BatchStage;
import com.hazelcast.jet.pipeline.GeneralStage;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.SinkBuilder;
import com.hazelcast.jet.pipeline.Sources;
import com.hazelcast.jet.pipeline.StreamStage;
import com.hazelcast.jet.pipeline.WindowDefinition;
import dev.headrace.benchmarks.portable.Input;
import dev.headrace.benchmarks.portable.Stopwatch;
import dev.headrace.benchmarks.portable.race.Auctions;
import dev.headrace.benchmarks.portable.race.Auctions.Bid;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;

/** Those of the tuned jobs that Jet's API can express. */
public final class JetJobs {
    static final Set<String> NAMES = Set.of("wordcount", "tumbling", "sliding", "session");

    private static final LongAdder CHECKSUM = new LongAdder();

    private JetJobs() {}

    /** Takes the job's name, and its number of records at scale 1. */
    public static void main(String[] args) throws Exception {
        HazelcastInstance member = JetMember.start();
        try {
            Stopwatch.print(Long.parseLong(args[1]), input -> {
                member.getJet().newJob(pipeline(args[0], input)).join();
                return CHECKSUM.sumThenReset();
            });
        } finally {
            member.shutdown();
        }
    }

    private static Pipeline pipeline(String name, Input input) {
        long span = input.span();
        Pipeline pipeline = Pipeline.create();
        BatchStage<Long> indexes = pipeline.readFrom(Sources.<Long>batchFromProcessor(
                "indexes", ProcessorMetaSupplier.of(input.parallelism(), () -> new Range(span))));
        GeneralStage<Long> results = name.equals("wordcount") ? wordcount(indexes) : windows(name, indexes, span);
        results.writeTo(SinkBuilder.sinkBuilder("checksum", context -> new long[1])
                .<Long>receiveFn((sum, result) -> sum[0] += Stopwatch.digest(result))
                .destroyFn(sum -> CHECKSUM.add(sum[0]))
                .preferredLocalParallelism(input.parallelism())
                .build());
        return pipeline;
    }

    private static GeneralStage<Long> wordcount(BatchStage<Long> indexes) {
        return indexes.flatMap(JetJobs::words)
                .groupingKey(Tuple2::f0)
                .rollingAggregate(summingLong(Tuple2::f1))
                .map(count -> count.getValue());
    }

    private static Traverser<Tuple2<String, Long>> words(long index) {
        int[] place = {0};
        return () -> place[0] < 10 ? Tuple2.tuple2(Auctions.skewedWord(index * 10 + place[0]++), 1L) : null;
    }

    private static GeneralStage<Long> windows(String name, BatchStage<Long> indexes, long span) {
        indexes.getPipeline().setPreserveOrder(true);
        StreamStage<Bid> bids = indexes.map(index -> Auctions.bid(index, span)).addTimestamps(Bid::time, 200);
        var totals = switch (name) {
            case "tumbling" ->
                bids.groupingKey(Bid::auction)
                        .window(WindowDefinition.tumbling(10_000))
                        .aggregate(summingLong(bid -> bid.price() + 1));
            case "sliding" ->
                bids.groupingKey(Bid::auction)
                        .window(WindowDefinition.sliding(20_000, 2_000))
                        .aggregate(summingLong(Bid::price));
            case "session" ->
                bids.groupingKey(Bid::bidder)
                        .window(WindowDefinition.session(5_000))
                        .aggregate(summingLong(bid -> bid.price() + 1));
            default -> throw new IllegalArgumentException("Jet has no job " + name);
        };
        return totals.map(total -> total.result());
    }

    /** One processor's contiguous range of indexes. */
    @SuppressWarnings("NullAway.Init")
    private static final class Range extends AbstractProcessor {
        private final long span;
        private Traverser<Long> indexes;
        private long next;

        Range(long span) {
            this.span = span;
        }

        @Override
        protected void init(Context context) {
            next = span * context.globalProcessorIndex();
            long end = next + span;
            indexes = () -> next < end ? Long.valueOf(next++) : null;
        }

        @Override
        public boolean complete() {
            return emitFromTraverser(indexes);
        }
    }
}
