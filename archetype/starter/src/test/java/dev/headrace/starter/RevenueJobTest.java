package dev.headrace.starter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class RevenueJobTest {
    @Test
    void addsUpEachShopAndMinute() throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        DataStream<Purchase> purchases = env.fromData(
                new Purchase("market", 1_000, 250),
                new Purchase("harbour", 2_000, 400),
                new Purchase("market", 61_000, 100),
                new Purchase("market", 59_000, 50));

        List<Revenue> revenue = RevenueJob.revenuePerMinute(purchases).executeAndCollect(10);

        revenue.sort(Comparator.comparing(Revenue::shop).thenComparing(Revenue::minute));
        assertEquals(
                List.of(
                        new Revenue("harbour", 0, 400),
                        new Revenue("market", 0, 300),
                        new Revenue("market", 60_000, 100)),
                revenue);
    }
}
