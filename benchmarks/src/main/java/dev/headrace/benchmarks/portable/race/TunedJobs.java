package dev.headrace.benchmarks.portable.race;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.headrace.benchmarks.portable.Input;
import dev.headrace.benchmarks.portable.Workload;
import dev.headrace.benchmarks.portable.race.Auctions.Bid;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.cep.CEP;
import org.apache.flink.cep.PatternSelectFunction;
import org.apache.flink.cep.pattern.Pattern;
import org.apache.flink.cep.pattern.conditions.SimpleCondition;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;

/** Ten kinds of job, on which the engine has been profiled and tuned. */
public final class TunedJobs {
    private TunedJobs() {}

    public static List<Workload> all() {
        return List.of(
                Workload.of("stateless", 200_000_000, TunedJobs::stateless),
                Workload.of("shuffle", 8_000_000, TunedJobs::shuffle),
                Workload.of("wordcount", 2_000_000, TunedJobs::wordcount),
                Workload.of("tumbling", 16_000_000, TunedJobs::tumbling),
                Workload.of("sliding", 4_000_000, TunedJobs::sliding),
                Workload.of("session", 4_000_000, TunedJobs::session),
                Workload.of("timers", 6_000_000, TunedJobs::timers),
                Workload.of("join", 4_000_000, TunedJobs::join),
                Workload.of("batch", 8_000_000, TunedJobs::batch),
                Workload.of("pattern", 1_600_000, TunedJobs::pattern));
    }

    private static DataStream<Long> stateless(StreamExecutionEnvironment env, Input input) {
        return bids(env, input)
                .filter(bid -> bid.price() > 100)
                .map(bid -> new Bid(bid.auction(), bid.bidder(), bid.price() * 908 / 1000, bid.channel(), bid.time()))
                .map(bid -> bid.price() + bid.auction());
    }

    private static DataStream<Long> shuffle(StreamExecutionEnvironment env, Input input) {
        return input.indexes(env)
                .map(Auctions::order)
                .keyBy(order -> order.id)
                .map(order -> order.id
                        + order.address.length()
                        + order.lines.get(2).sku().length());
    }

    private static DataStream<Long> wordcount(StreamExecutionEnvironment env, Input input) {
        return input.indexes(env)
                .flatMap((Long index, Collector<Tuple2<String, Long>> out) -> {
                    for (int place = 0; place < 10; place++) {
                        out.collect(Tuple2.of(Auctions.skewedWord(index * 10 + place), 1L));
                    }
                })
                .returns(Types.TUPLE(Types.STRING, Types.LONG))
                .keyBy(count -> count.f0)
                .sum(1)
                .map(count -> count.f1);
    }

    private static DataStream<Long> tumbling(StreamExecutionEnvironment env, Input input) {
        return bids(env, input)
                .keyBy(Bid::auction)
                .window(TumblingEventTimeWindows.of(ofSeconds(10)))
                .aggregate(new Turnover());
    }

    private static DataStream<Long> sliding(StreamExecutionEnvironment env, Input input) {
        return bids(env, input)
                .map(bid -> Tuple2.of(bid.auction(), bid.price()))
                .returns(Types.TUPLE(Types.LONG, Types.LONG))
                .keyBy(price -> price.f0)
                .window(SlidingEventTimeWindows.of(ofSeconds(20), ofSeconds(2)))
                .sum(1)
                .map(total -> total.f1);
    }

    private static DataStream<Long> session(StreamExecutionEnvironment env, Input input) {
        return bids(env, input)
                .keyBy(Bid::bidder)
                .window(EventTimeSessionWindows.withGap(ofSeconds(5)))
                .aggregate(new Turnover());
    }

    private static DataStream<Long> timers(StreamExecutionEnvironment env, Input input) {
        return bids(env, input).keyBy(Bid::bidder).process(new CountAndRemind());
    }

    /** Low bids meet the higher ones of the next second. */
    private static DataStream<Long> join(StreamExecutionEnvironment env, Input input) {
        DataStream<Bid> bids = bids(env, input);
        return bids.filter(bid -> bid.price() < 1000)
                .keyBy(Bid::auction)
                .intervalJoin(bids.filter(bid -> bid.price() >= 1000).keyBy(Bid::auction))
                .between(Duration.ZERO, ofSeconds(1))
                .process(new Spread());
    }

    private static DataStream<Long> batch(StreamExecutionEnvironment env, Input input) {
        long keys = input.records() / 4 + 1;
        return input.indexes(env.setRuntimeMode(RuntimeExecutionMode.BATCH))
                .map(index -> Tuple2.of(Auctions.random(index) % keys, index))
                .returns(Types.TUPLE(Types.LONG, Types.LONG))
                .keyBy(pair -> pair.f0)
                .reduce((sum, next) -> Tuple2.of(sum.f0, sum.f1 + next.f1))
                .map(sum -> sum.f1);
    }

    private static DataStream<Long> pattern(StreamExecutionEnvironment env, Input input) {
        Pattern<Bid, ?> climb = Pattern.<Bid>begin("low")
                .where(SimpleCondition.of(bid -> bid.price() < 1000))
                .followedBy("middle")
                .where(SimpleCondition.of(bid -> bid.price() >= 3000 && bid.price() < 7000))
                .followedBy("high")
                .where(SimpleCondition.of(bid -> bid.price() >= 8000))
                .within(ofSeconds(2));
        PatternSelectFunction<Bid, Long> start =
                match -> match.getOrDefault("low", List.of()).get(0).time();
        return CEP.pattern(bids(env, input).keyBy(Bid::auction), climb, (a, b) -> Long.compare(a.price(), b.price()))
                .select(start, Types.LONG);
    }

    private static DataStream<Bid> bids(StreamExecutionEnvironment env, Input input) {
        long span = input.span();
        return input.indexes(env)
                .map(index -> Auctions.bid(index, span))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Bid>forBoundedOutOfOrderness(ofMillis(200))
                        .withTimestampAssigner((bid, previous) -> bid.time()));
    }

    private static final class Turnover implements AggregateFunction<Bid, long[], Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public long[] createAccumulator() {
            return new long[2];
        }

        @Override
        public long[] add(Bid bid, long[] countAndSum) {
            countAndSum[0]++;
            countAndSum[1] += bid.price();
            return countAndSum;
        }

        @Override
        public Long getResult(long[] countAndSum) {
            return countAndSum[0] + countAndSum[1];
        }

        @Override
        public long[] merge(long[] first, long[] second) {
            first[0] += second[0];
            first[1] += second[1];
            return first;
        }
    }

    @SuppressWarnings("NullAway.Init")
    private static final class CountAndRemind extends KeyedProcessFunction<Long, Bid, Long> {
        private static final long serialVersionUID = 1L;

        private transient ValueState<Long> seen;

        @Override
        public void open(OpenContext context) {
            seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.LONG));
        }

        @Override
        public void processElement(Bid bid, Context context, Collector<Long> out) throws Exception {
            Long before = seen.value();
            long now = before == null ? 1 : before + 1;
            seen.update(now);
            out.collect(now);
            context.timerService().registerEventTimeTimer(bid.time() / 1000 * 1000 + 999);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Long> out) {
            out.collect(time + context.getCurrentKey());
        }
    }

    private static final class Spread extends ProcessJoinFunction<Bid, Bid, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(
                Bid low, Bid high, ProcessJoinFunction<Bid, Bid, Long>.Context context, Collector<Long> out) {
            out.collect(high.price() - low.price());
        }
    }
}
