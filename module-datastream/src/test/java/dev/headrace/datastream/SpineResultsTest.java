package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.FlatMapFunction;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.types.tuple.Tuple2;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Whole jobs against plain loops. */
class SpineResultsTest {
    enum Shop {
        NORTH,
        SOUTH
    }

    record Sale(String customer, Shop shop, long time, long cents) {}

    record Shelf(Shop shop, List<String> customers) {}

    static final class Cart {
        long id;
        List<String> items = new ArrayList<>();
    }

    private static StreamExecutionEnvironment environment(int parallelism) {
        return StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(parallelism);
    }

    private static <T> List<T> all(DataStream<T> stream) throws Exception {
        return stream.executeAndCollect(Integer.MAX_VALUE);
    }

    @Provide
    Arbitrary<List<Sale>> sales() {
        // "Aa" and "BB" share a hash.
        return Combinators.combine(
                        Arbitraries.of("Aa", "BB", "", "ann", "bob"),
                        Arbitraries.of(Shop.class),
                        Arbitraries.longs().between(-50, 200),
                        Arbitraries.longs())
                .as(Sale::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(200);
    }

    @Property(seed = "1", tries = 40)
    void aRollingSumKeepsTheFirstRecordAndTheOrderOfEachKey(
            @ForAll("sales") List<Sale> sales, @ForAll @IntRange(min = 1, max = 4) int parallelism) throws Exception {
        Map<String, List<Sale>> expected = new HashMap<>();
        for (Sale sale : sales) {
            List<Sale> sums = expected.computeIfAbsent(sale.customer(), customer -> new ArrayList<>());
            Sale last = sums.isEmpty() ? null : sums.get(sums.size() - 1);
            sums.add(
                    last == null
                            ? sale
                            : new Sale(last.customer(), last.shop(), last.time(), last.cents() + sale.cents()));
        }

        List<Sale> actual = all(
                environment(parallelism).fromData(sales).keyBy(Sale::customer).sum("cents"));

        assertThat(actual.stream().collect(Collectors.groupingBy(Sale::customer)))
                .isEqualTo(expected);
    }

    @Property(seed = "1", tries = 40)
    void aReduceMeetsEqualStructuredKeysInOrder(
            @ForAll("sales") List<Sale> sales, @ForAll @IntRange(min = 1, max = 4) int parallelism) throws Exception {
        KeySelector<Sale, Shelf> shelf = sale -> new Shelf(sale.shop(), List.of(sale.customer()));
        ReduceFunction<Sale> orderMatters =
                (sofar, next) -> new Sale(next.customer(), next.shop(), next.time(), 31 * sofar.cents() + next.cents());
        Map<Shelf, Sale> state = new HashMap<>();
        List<Sale> expected = new ArrayList<>();
        for (Sale sale : sales) {
            Sale sofar = state.get(shelf.getKey(sale));
            expected.add(sofar == null ? sale : orderMatters.reduce(sofar, sale));
            state.put(shelf.getKey(sale), expected.get(expected.size() - 1));
        }

        assertThat(all(environment(parallelism).fromData(sales).keyBy(shelf).reduce(orderMatters)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void eachSubtaskGetsOneContiguousRangeEvenAtTheEndOfTheLongs() throws Exception {
        List<String> seen = all(
                environment(3).fromSequence(Long.MAX_VALUE - 7, Long.MAX_VALUE).map(new DistanceFromEnd()));

        assertThat(seen).containsExactlyInAnyOrder("0:7", "0:6", "0:5", "1:4", "1:3", "1:2", "2:1", "2:0");
        assertThat(environment(1).fromSequence(Long.MIN_VALUE, Long.MAX_VALUE).executeAndCollect(2))
                .containsExactly(Long.MIN_VALUE, Long.MIN_VALUE + 1);
    }

    @Test
    void noOperatorSeesAnothersLaterChange() throws Exception {
        DataStream<Cart> carts = environment(1).fromSequence(1, 3).flatMap(new Reusing());
        carts.filter(cart -> cart.items.add("from the other branch"));

        List<String> merged = all(carts.keyBy(cart -> 0)
                .reduce((first, next) -> {
                    first.id += next.id;
                    return first;
                })
                .map(cart -> {
                    String line = cart.id + " " + cart.items;
                    cart.id = -100;
                    return line;
                }));

        assertThat(merged).containsExactly("1 [item1]", "3 [item1]", "6 [item1]");
    }

    @Test
    void nullRecordsSurviveChainsAndExchanges() throws Exception {
        assertThat(all(environment(1)
                        .fromData("a", null)
                        .map(text -> text)
                        .setParallelism(2)
                        .filter(text -> true)))
                .containsExactlyInAnyOrder("a", null);
    }

    @Test
    @SuppressWarnings({"BoxedPrimitiveEquality", "ReferenceEquality"})
    void smallLongsKeepTheIdentityThatJavaGivesThem() throws Exception {
        assertThat(all(environment(1)
                        .fromSequence(-128, 127)
                        .map(number -> number == Long.valueOf(number.longValue()))))
                .containsOnly(true);
    }

    @Test
    void eachSubtaskHasItsOwnFunctionAndAccumulatorsAddUp() throws Exception {
        StreamExecutionEnvironment env = environment(4);
        Counting function = new Counting();
        env.fromSequence(1, 1000).map(function).sinkTo(new DiscardingSink<>());

        assertThat(env.execute().getAllAccumulatorResults()).isEqualTo(Map.of("records", 1000L, "subtasks", 4));
        assertThat(function.seen).isZero();
    }

    private static final class Counting extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        long seen;

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().getIntCounter("subtasks").add(1);
        }

        @Override
        public Long map(Long value) {
            return seen++;
        }

        @Override
        public void close() {
            getRuntimeContext().getLongCounter("records").add(seen);
        }
    }

    @Test
    void printNamesTheSubtaskWhenThereAreSeveral() throws Exception {
        StreamExecutionEnvironment env = environment(2);
        env.fromSequence(1, 2).print();
        env.fromData(Tuple2.of("a", new int[] {1, 2})).print("pairs").setParallelism(1);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream original = System.out;
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            env.execute();
        } finally {
            System.setOut(original);
        }

        assertThat(printed.toString(StandardCharsets.UTF_8).lines())
                .containsExactlyInAnyOrder("1> 1", "2> 2", "pairs> (a,[1, 2])");
    }

    @Test
    void sumKeepsTheArithmeticOfTheFieldsType() throws Exception {
        assertThat(all(environment(1)
                        .fromData(Integer.MAX_VALUE, 1)
                        .keyBy(number -> 0)
                        .sum(0)))
                .containsExactly(Integer.MAX_VALUE, Integer.MIN_VALUE);
        assertThat(all(environment(1)
                        .fromData(-0f, 1e8f, 1f, 1f, 3f)
                        .keyBy(number -> 0)
                        .sum(0)))
                .containsExactly(-0f, 1e8f, 1e8f, 1e8f, 1e8f);
        assertThatThrownBy(() -> environment(1)
                        .fromData(new Sale("a", Shop.NORTH, 0, 0))
                        .keyBy(Sale::shop)
                        .sum("cent"))
                .hasMessageContainingAll("no field \"cent\"", "cents");
    }

    private static final class DistanceFromEnd extends RichMapFunction<Long, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public String map(Long number) {
            return getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() + ":" + (Long.MAX_VALUE - number);
        }
    }

    private static final class Reusing implements FlatMapFunction<Long, Cart> {
        private static final long serialVersionUID = 1L;

        private transient Cart reused;

        @Override
        public void flatMap(Long id, Collector<Cart> out) {
            reused = reused == null ? new Cart() : reused;
            reused.id = id;
            reused.items.add("item" + id);
            out.collect(reused);
        }
    }
}
