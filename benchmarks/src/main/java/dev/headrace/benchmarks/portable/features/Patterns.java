package dev.headrace.benchmarks.portable.features;

import static java.time.Duration.ofSeconds;

import dev.headrace.benchmarks.portable.Input;
import dev.headrace.benchmarks.portable.Workload;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.cep.CEP;
import org.apache.flink.cep.nfa.aftermatch.AfterMatchSkipStrategy;
import org.apache.flink.cep.pattern.Pattern;
import org.apache.flink.cep.pattern.conditions.IterativeCondition;
import org.apache.flink.cep.pattern.conditions.SimpleCondition;

/** Workloads of complex event processing. */
public final class Patterns {
    private Patterns() {}

    public static List<Workload> all() {
        Pattern<Reading, ?> sequence = Pattern.<Reading>begin("a")
                .where(between(0, 100))
                .followedBy("b")
                .where(between(300, 700))
                .followedBy("c")
                .where(between(800, 1000))
                .within(ofSeconds(2));
        Pattern<Reading, ?> rising = Pattern.<Reading>begin("a", AfterMatchSkipStrategy.skipPastLastEvent())
                .where(new Rising())
                .timesOrMore(3)
                .consecutive()
                .next("b")
                .where(between(0, 200))
                .within(ofSeconds(5));
        Pattern<Reading, ?> absence = Pattern.<Reading>begin("a")
                .where(between(0, 300))
                .notFollowedBy("b")
                .where(between(800, 1000))
                .within(ofSeconds(2));
        Pattern<Reading, ?> branching = Pattern.<Reading>begin("a")
                .where(between(0, 200))
                .followedByAny("b")
                .where(between(200, 600))
                .oneOrMore()
                .followedBy("c")
                .where(between(950, 1000))
                .within(ofSeconds(5));
        return List.of(
                matching("cep-sequence", 1_600_000, sequence),
                matching("cep-rising", 600_000, rising),
                matching("cep-absence", 1_200_000, absence),
                matching("cep-branching", 400_000, branching),
                matching("cep-rocksdb", 400_000, sequence).with(Map.of("state.backend.type", "rocksdb")));
    }

    private static Workload matching(String name, long records, Pattern<Reading, ?> pattern) {
        return Workload.of(
                name,
                records,
                (env, input) -> CEP.pattern(
                                Reading.bySensor(env, input), pattern, (a, b) -> Long.compare(a.value(), b.value()))
                        .select(match -> digest(match.values().iterator().next()), Types.LONG));
    }

    private static long digest(List<Reading> firstStep) {
        return Input.hash(firstStep.get(0).time(), firstStep.size());
    }

    // Flink loses time-outs of matches that start at time 0.
    private static SimpleCondition<Reading> between(long from, long to) {
        return SimpleCondition.of(reading -> reading.value() >= from && reading.value() < to && reading.time() > 0);
    }

    private static final class Rising extends IterativeCondition<Reading> {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean filter(Reading reading, Context<Reading> context) throws Exception {
            long last = -1;
            for (Reading earlier : context.getEventsForPattern("a")) {
                last = earlier.value();
            }
            return reading.value() > last;
        }
    }
}
