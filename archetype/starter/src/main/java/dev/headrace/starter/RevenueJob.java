package dev.headrace.starter;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.ParameterTool;
import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.files.sink.FileSink;
import dev.headrace.files.sink.OnCheckpointRollingPolicy;
import dev.headrace.files.sink.SimpleStringEncoder;
import dev.headrace.types.TypeInformation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Prints each shop's revenue per minute. It takes {@code --purchases N}, {@code --rate PER_SECOND} and {@code --output FOLDER}. */
public final class RevenueJob {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final List<String> SHOPS = List.of("harbour", "market", "station");

    private RevenueJob() {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        ParameterTool options = ParameterTool.fromArgs(args);
        DataGeneratorSource<Purchase> samples = new DataGeneratorSource<>(
                RevenueJob::samplePurchase,
                options.getLong("purchases", 300),
                RateLimiterStrategy.perSecond(options.getDouble("rate", 1_000_000)),
                TypeInformation.of(Purchase.class));
        DataStream<Revenue> revenue =
                revenuePerMinute(env.fromSource(samples, WatermarkStrategy.noWatermarks(), "Purchases"));
        if (options.has("output")) {
            Path folder = Path.of(options.getRequired("output"));
            revenue.sinkTo(FileSink.forRowFormat(folder, new SimpleStringEncoder<Revenue>())
                    .withRollingPolicy(OnCheckpointRollingPolicy.build())
                    .build());
        } else {
            revenue.print();
        }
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
