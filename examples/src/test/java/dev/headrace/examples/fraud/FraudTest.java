package dev.headrace.examples.fraud;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.cep.rules.Rules;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import java.util.List;
import org.junit.jupiter.api.Test;

class FraudTest {
    @Test
    void theReplacedRuleCatchesTheLowStrikesToo() throws Exception {
        StreamExecutionEnvironment env =
                StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
        DataStream<String> rules = env.fromData(Fraud.CHANGES)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Fraud.Change>forMonotonousTimestamps()
                        .withTimestampAssigner((change, none) -> change.after() * 1000))
                .map(Fraud.Change::rule);

        List<String> lines = Fraud.report(Rules.match(Fraud.payments(env, RateLimiterStrategy.noOp()), rules)
                        .rulesInEventTime())
                .executeAndCollect(100);

        assertThat(lines)
                .map(line -> line.replaceAll(":.*", "").replaceAll(" +", " "))
                .containsExactlyInAnyOrder(
                        "alert card-testing v1 card-1000",
                        "alert card-testing v1 card-1002",
                        "REFUSED card-testing v2",
                        "alert card-testing v2 card-1004",
                        "alert card-testing v2 card-1005",
                        "alert card-testing v2 card-1006",
                        "alert card-testing v2 card-1007",
                        "alert travel v1 card-1000",
                        "alert travel v1 card-1003",
                        "alert travel v1 card-1006");
    }
}
