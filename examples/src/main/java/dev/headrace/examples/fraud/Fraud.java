package dev.headrace.examples.fraud;

import dev.headrace.cep.functions.RuleError;
import dev.headrace.cep.functions.RuleMatch;
import dev.headrace.cep.rules.RuleStream;
import dev.headrace.cep.rules.Rules;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.List;
import java.util.stream.Collectors;

/** {@code ./run fraud}: watches card payments with two rules, and replaces one of them while the job runs. */
public final class Fraud {
    private static final int PAYMENTS_PER_SECOND = 500;
    private static final OutputTag<RuleError> ERRORS = new OutputTag<>("errors") {};

    private static final String CARD_TESTING = """
            {"name": "card-testing", "version": %d, "within": "10 min", "skip": "skipPastLastEvent", "steps": [
              {"name": "probe", "where": "event.amount < 1", "times": 2},
              {"name": "strike", "where": "%s"}]}""";
    private static final String TRAVEL = """
            {"name": "travel", "version": 1, "within": "10 min", "skip": "skipPastLastEvent", "steps": [
              {"name": "here", "where": "event.country == 'DE'"},
              {"name": "there", "link": "next", "where": "event.country != match.here[0].country"}]}""";

    /** What is sent after so many payments. */
    record Change(long after, String news, String rule) {}

    static final List<Change> CHANGES = List.of(
            new Change(
                    0,
                    "card-testing v1: two tiny payments, then one over 900",
                    CARD_TESTING.formatted(1, "event.amount > 900")),
            new Change(0, "travel v1: a payment in Germany, and the next one abroad", TRAVEL),
            new Change(1500, "card-testing v2, with a typing error", CARD_TESTING.formatted(2, "event.amuont > 300")),
            new Change(
                    2000,
                    "card-testing v2: two tiny payments, then one over 300",
                    CARD_TESTING.formatted(2, "event.amount > 300")));

    private Fraud() {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        // In earnest this would be a Kafka topic, or a folder that is watched.
        DataStream<String> rules =
                env.fromSource(Source.of(Types.STRING, Fraud::sendChanges), WatermarkStrategy.noWatermarks(), "Rules");
        report(Rules.match(payments(env, RateLimiterStrategy.perSecond(PAYMENTS_PER_SECOND)), rules))
                .print()
                .setParallelism(1);
        env.execute("Fraud");
    }

    private static void sendChanges(Collector<String> out) throws InterruptedException {
        long sentAfter = 0;
        for (Change change : CHANGES) {
            Thread.sleep((change.after() - sentAfter) * 1000 / PAYMENTS_PER_SECOND);
            sentAfter = change.after();
            System.out.println("RULE     " + change.news());
            out.collect(change.rule());
        }
    }

    static DataStream<Payment> payments(StreamExecutionEnvironment env, RateLimiterStrategy rate) {
        return env.fromSource(
                        new DataGeneratorSource<>(Payment::number, 4000, rate, TypeInformation.of(Payment.class)),
                        WatermarkStrategy.<Payment>forMonotonousTimestamps()
                                .withTimestampAssigner((payment, none) -> payment.time()),
                        "Payments")
                .setParallelism(1)
                .keyBy(Payment::card);
    }

    static DataStream<String> report(RuleStream<Payment> rules) {
        SingleOutputStreamOperator<String> alerts =
                rules.sideOutputErrors(ERRORS).process((match, out) -> out.collect(describe(match)), Types.STRING);
        return alerts.union(alerts.getSideOutput(ERRORS)
                .map(error -> "REFUSED  " + error.rule() + " v" + error.version() + ": "
                        + error.message().lines().findFirst().orElse("")));
    }

    private static String describe(RuleMatch<Payment> match) {
        List<Payment> payments =
                match.events().values().stream().flatMap(List::stream).toList();
        return "alert    %s v%d  %s: %s"
                .formatted(
                        match.rule(),
                        match.version(),
                        payments.get(0).card(),
                        payments.stream()
                                .map(payment -> payment.amount() + " " + payment.country())
                                .collect(Collectors.joining(", ")));
    }
}
