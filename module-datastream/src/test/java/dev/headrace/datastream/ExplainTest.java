package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.types.tuple.Tuple2;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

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
}
