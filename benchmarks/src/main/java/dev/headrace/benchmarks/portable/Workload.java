package dev.headrace.benchmarks.portable;

import java.util.Map;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;

/**
 * A job whose throughput is compared.
 *
 * @param records the size of its input at scale 1: a few seconds' work for Flink on two cores
 */
public record Workload(String name, long records, Map<String, String> settings, Job job) {
    private static final String CHECKSUM = "checksum";

    /** Executes, and returns a checksum of the results that does not depend on their order. */
    public interface Job {
        long run(StreamExecutionEnvironment env, Input input) throws Exception;
    }

    /** Describes a job whose results are numbers, whose digests are added up. */
    public interface Query {
        DataStream<Long> define(StreamExecutionEnvironment env, Input input);
    }

    public static Workload of(String name, long records, Query query) {
        return new Workload(name, records, Map.of(), (env, input) -> sum(env, query.define(env, input)));
    }

    public Workload with(Map<String, String> chosen) {
        return new Workload(name, records, chosen, job);
    }

    public static long sum(StreamExecutionEnvironment env, DataStream<Long> results) throws Exception {
        results.flatMap(new Adding()).sinkTo(new DiscardingSink<>());
        return env.execute().<Long>getAccumulatorResult(CHECKSUM);
    }

    private static final class Adding extends RichFlatMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        private final LongCounter sum = new LongCounter();

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator(CHECKSUM, sum);
        }

        @Override
        public void flatMap(Long value, Collector<Long> out) {
            sum.add(Stopwatch.digest(value));
        }
    }
}
