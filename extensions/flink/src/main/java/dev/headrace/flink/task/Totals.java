package dev.headrace.flink.task;

import dev.headrace.datastream.accumulators.Accumulator;
import dev.headrace.datastream.accumulators.LongCounter;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.spi.host.ChainTotals;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.runtime.accumulators.AccumulatorRegistry;

/** Our accumulators and counts of dropped records, carried to the client by Flink's accumulators. */
public final class Totals {
    private static final String LATE_RECORDS = "headrace.late-records";
    private static final String DEAD_LETTERS = "headrace.dead-letters";
    private static final String FLINKS_OWN = "dataStreamCollect_";

    private Totals() {}

    static void publish(ChainTotals report, AccumulatorRegistry registry) {
        report.accumulators().forEach((name, total) -> registry.getUserMap().put(name, new Carrier<>(total)));
        Map.of(LATE_RECORDS, report.lateRecords(), DEAD_LETTERS, report.deadLetters())
                .forEach((name, count) -> {
                    if (count > 0) {
                        registry.getUserMap().put(name, new Carrier<>(new LongCounter(count)));
                    }
                });
    }

    public static JobExecutionResult toResult(JobID id, Duration runtime, Map<String, Object> carried) {
        return new JobExecutionResult(
                id, runtime, accumulators(carried), (Long) carried.getOrDefault(LATE_RECORDS, 0L), (Long)
                        carried.getOrDefault(DEAD_LETTERS, 0L));
    }

    /** Those of the job's own functions. */
    public static Map<String, Object> accumulators(Map<String, Object> carried) {
        Map<String, Object> own = new HashMap<>(carried);
        own.keySet()
                .removeIf(
                        name -> name.equals(LATE_RECORDS) || name.equals(DEAD_LETTERS) || name.startsWith(FLINKS_OWN));
        return own;
    }

    private record Carrier<V, R extends Serializable>(Accumulator<V, R> ours)
            implements org.apache.flink.api.common.accumulators.Accumulator<V, R> {
        @Override
        public void add(V value) {
            ours.add(value);
        }

        @Override
        public R getLocalValue() {
            return ours.getLocalValue();
        }

        @Override
        public void resetLocal() {
            ours.resetLocal();
        }

        @Override
        public void merge(org.apache.flink.api.common.accumulators.Accumulator<V, R> other) {
            ours.merge(((Carrier<V, R>) other).ours);
        }

        @Override
        public Carrier<V, R> clone() {
            return new Carrier<>(ours.clone());
        }
    }
}
