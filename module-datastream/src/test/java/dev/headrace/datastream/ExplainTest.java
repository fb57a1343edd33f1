package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.async.ResultFuture;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.BroadcastProcessFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
    record Order(long customer, List<Stamp> stamps, Object note) {}

    /** It has no constructor that a generated serializer could use. */
    static final class Stamp {
        final long millis;

        Stamp(String text) {
            millis = text.length();
        }
    }

    private static final class NeverOpened extends RichMapFunction<Long, Order> {
        private static final long serialVersionUID = 1L;

        @Override
        public void open(OpenContext context) {
            throw new AssertionError("opened");
        }

        @Override
        public Order map(Long number) {
            return new Order(number, List.of(new Stamp("")), "");
        }
    }

    private static StreamExecutionEnvironment job(String sinkName) {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(3);
        env.fromSequence(1, 10)
                .map(new NeverOpened())
                .keyBy(Order::customer)
                .window(TumblingProcessingTimeWindows.of(Duration.ofSeconds(5)))
                .reduce((first, second) -> first)
                .uid("first")
                .map(order -> Tuple2.of(order.customer(), 1))
                .print()
                .name(sinkName)
                .setParallelism(1);
        return env.enableCheckpointing(500);
    }

    @Test
    void showsChainsExchangesTypesStateAndMemoryWithoutCallingAFunction() {
        assertThat(job("Print").explain())
                .containsSubsequence(
                        "streaming, state back end hashmap, a checkpoint every 500 ms",
                        "Chain 1, parallelism 3",
                        "from [1], chained: Long (built-in serializer)",
                        "Chain 2, parallelism 3",
                        "[3] Window, uid first",
                        "from [2], hash exchange: Order (generated serializer, mutable)",
                        "windows of 5000 ms",
                        "128 key groups",
                        "Chain 3, parallelism 1",
                        "rebalance exchange",
                        "Order.stamps[] goes through Kryo",
                        "Make Stamp a record",
                        "Order.note has no declared type",
                        "into [5]",
                        "returns(new TypeHint",
                        "7 task threads",
                        "exchange buffers: up to");
    }

    @Test
    void leavesTheJobReadyToRun() throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1);
        DataStream<Long> doubled = env.fromSequence(1, 3).map(number -> 2 * number);
        assertThat(env.explain()).contains("no exchange buffers").doesNotContain("Slow types", "Chain 2");
        assertThat(doubled.executeAndCollect(5)).containsExactly(2L, 4L, 6L);
    }

    @Test
    void namesStayTextInTheDiagramAndTheJson() {
        StreamExecutionEnvironment env = job("a\"]\n<b>\\");
        assertThat(env.explainAsMermaid())
                .startsWith("flowchart TD")
                .contains(
                        "n5[\"a#34;#93;#10;#60;b#62;#92;\"]",
                        "n1 -->|\"Long\"| n2",
                        "n2 ==>|\"hash exchange, Order, slow\"| n3");
        assertThat(env.getExecutionPlan())
                .contains("\"type\": \"a\\u0022]\\u000a<b>\\u005c\"", "{\"id\": 2, \"ship_strategy\": \"HASH\"");
    }

    private static final class LastStamp implements AggregateFunction<Long, Stamp, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public Stamp createAccumulator() {
            throw new AssertionError("called");
        }

        @Override
        public Stamp add(Long number, Stamp stamp) {
            return stamp;
        }

        @Override
        public Long getResult(Stamp stamp) {
            return stamp.millis;
        }

        @Override
        public Stamp merge(Stamp first, Stamp second) {
            return second;
        }
    }

    private static final class Either extends BroadcastProcessFunction<Long, Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Long number, ReadOnlyContext context, Collector<Long> out) {}

        @Override
        public void processBroadcastElement(Long number, Context context, Collector<Long> out) {}
    }

    private static final class Unanswered implements AsyncFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void asyncInvoke(Long number, ResultFuture<Long> result) {}
    }

    @ParameterizedTest
    @CsvSource({"STREAMING, hash exchange:", "BATCH, 'hash exchange, sorted by key:'"})
    void showsEveryKindOfOperatorAndSlowStateWithoutCallingAStrategy(RuntimeExecutionMode mode, String keyedWay) {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(2);
        env.setRuntimeMode(mode);
        DataStream<Long> numbers = env.fromSequence(1, 10).assignTimestampsAndWatermarks(context -> {
            throw new AssertionError("called");
        });
        DataStream<Long> answers = AsyncDataStream.unorderedWait(numbers, new Unanswered(), 1, TimeUnit.SECONDS)
                .name("asked")
                .lookupJoin(new LookupJoinTest.Products())
                .where(number -> number)
                .equalTo("id")
                .apply((number, product) -> number, Types.LONG)
                .name("looked up")
                .connect(numbers.broadcast(new MapStateDescriptor<>("rules", Long.class, Long.class)))
                .process(new Either())
                .name("ruled");
        answers.keyBy(number -> number)
                .window(EventTimeSessionWindows.withGap(Duration.ofSeconds(1)))
                .aggregate(new LastStamp())
                .name("sessions")
                .join(numbers)
                .where(number -> number)
                .equalTo(number -> number)
                .window(TumblingProcessingTimeWindows.of(Duration.ofSeconds(5)))
                .apply((first, second) -> first, Types.LONG)
                .print();

        assertThat(env.explain())
                .contains(mode.name().toLowerCase(Locale.ROOT), "asked", "looked up", "broadcast exchange", keyedWay)
                .containsPattern("in the state of \\[\\d+]: Stamp goes through Kryo")
                .doesNotContain("into [");
        assertThat(env.explainAsMermaid()).contains("ruled", "broadcast exchange");
    }
}
