package dev.headrace.starter;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import java.time.Duration;
import java.util.List;

/** Prints each shop's revenue per minute. */
public final class RevenueJob {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final List<String> SHOPS = List.of("harbour", "market", "station");

    private RevenueJob() {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        DataStream<Purchase> purchases = env.fromSequence(0, 299).map(RevenueJob::samplePurchase);
        revenuePerMinute(purchases).print();
        env.execute("Revenue per minute");
    }

    /** The logic, apart from source and sink so that a test can supply its own. */
    static DataStream<Revenue> revenuePerMinute(DataStream<Purchase> purchases) {
        return purchases
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Purchase>forBoundedOutOfOrderness(Duration.ofSeconds(5))
                                .withTimestampAssigner((purchase, previous) -> purchase.time()))
                .map(purchase -> new Revenue(purchase.shop(), minuteOf(purchase.time()), purchase.cents()))
                .keyBy(Revenue::shop)
                .window(TumblingEventTimeWindows.of(MINUTE))
                .sum("cents");
    }

    private static long minuteOf(long time) {
        return time - Math.floorMod(time, MINUTE.toMillis());
    }

    private static Purchase samplePurchase(long index) {
        return new Purchase(SHOPS.get((int) (index % SHOPS.size())), index * 600, 100 + index * 37 % 900);
    }
}
