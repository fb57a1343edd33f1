package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What must hold although records cross from thread to thread as objects, and their keys' state is read ahead. */
class LocalExchangeTest {
    private static final AtomicInteger IN_FLIGHT = new AtomicInteger();
    private static final AtomicInteger MOST_IN_FLIGHT = new AtomicInteger();
    private static volatile WeakReference<Basket> firstBasket = new WeakReference<>(null);

    static class Basket {
        long number;
        String note = "";

        List<Long> items = new ArrayList<>();
    }

    static class GiftBasket extends Basket {}

    static class Parcel {
        long number;
        transient String lane;
    }

    record Visit(long user, long time, long count) {}

    enum Size {
        SMALL
    }

    static class Node {
        Node left;
        Node right;
    }

    private static StreamExecutionEnvironment unchained() {
        return StreamExecutionEnvironment.createLocalEnvironment(1).disableOperatorChaining();
    }

    @Test
    void lightAndHeavyRecordsKeepTheirOrderAndMissTheSendersLaterChanges() throws Exception {
        List<String> seen = unchained()
                .fromData(3000)
                .flatMap(
                        (Integer count, Collector<Basket> out) -> {
                            Basket plain = new Basket();
                            Basket gift = new GiftBasket();
                            for (long number = 0; number < count; number++) {
                                Basket basket = number % 7 == 0 ? gift : plain;
                                basket.number = number;
                                basket.note = "x".repeat(noteLength(number));
                                basket.items.add(number);
                                out.collect(basket);
                                basket.items.clear();
                            }
                        },
                        Types.POJO(Basket.class))
                .map(basket -> basket.number + " " + basket.note.length() + " " + basket.items + " "
                        + (basket instanceof GiftBasket))
                .executeAndCollect(4000);

        assertThat(seen)
                .isEqualTo(LongStream.range(0, 3000)
                        .mapToObj(n -> n + " " + noteLength(n) + " [" + n + "] " + (n % 7 == 0))
                        .toList());
    }

    private static int noteLength(long number) {
        return (int) (number % 5 == 0 ? number * 31 % 40_000 : number % 9);
    }

    @Test
    void eachConsumerOfABroadcastMayChangeItsRecord() throws Exception {
        List<Integer> sizes = StreamExecutionEnvironment.createLocalEnvironment(3)
                .fromSequence(1, 500)
                .map(number -> new Basket())
                .broadcast()
                .map(basket -> {
                    basket.items.add(1L);
                    return basket.items.size();
                })
                .executeAndCollect(2000);

        assertThat(sizes).hasSize(1500).containsOnly(1);
    }

    @Test
    void theHeapThatWaitingRecordsHoldStaysWithinTheBuffers() throws Exception {
        int length = 4000;
        unchained()
                .fromSequence(1, 5000)
                .map(number -> {
                    MOST_IN_FLIGHT.accumulateAndGet(IN_FLIGHT.incrementAndGet(), Math::max);
                    return Tuple2.of(number, "x".repeat(length));
                })
                .returns(Types.TUPLE(Types.LONG, Types.STRING))
                .filter(record -> {
                    if (record.f0 == 1) {
                        Thread.sleep(300);
                    }
                    return IN_FLIGHT.decrementAndGet() < 0;
                })
                .executeAndCollect(1);

        assertThat(MOST_IN_FLIGHT.get() * length).isBetween(length, 52 * 32 * 1024);
    }

    @Test
    void aRecordThatItsConsumerMayHaveFilledIsNotKeptAlive() throws Exception {
        List<Boolean> collected = unchained()
                .fromSequence(0, 20)
                .map(LocalExchangeTest::basketOf)
                .map(basket -> {
                    if (basket.number == 0) {
                        firstBasket = new WeakReference<>(basket);
                    } else if (basket.number == 20) {
                        System.gc();
                    }
                    return firstBasket.get() == null;
                })
                .executeAndCollect(21);

        assertThat(collected).last().isEqualTo(true);
    }

    @Test
    void aPartitionerSeesTheRecordAsItWasSent() throws Exception {
        List<String> places = StreamExecutionEnvironment.createLocalEnvironment(2)
                .fromSequence(0, 3)
                .map(LocalExchangeTest::parcelOf)
                .partitionCustom((String lane, int lanes) -> Integer.parseInt(lane), parcel -> parcel.lane)
                .map(new Place())
                .executeAndCollect(4);

        assertThat(places).containsExactlyInAnyOrder("0 at 0", "1 at 1", "2 at 0", "3 at 1");
    }

    @Test
    void aKeySelectorSeesTheRecordAsItWasSent() throws Exception {
        List<Long> numbers = StreamExecutionEnvironment.createLocalEnvironment(2)
                .fromSequence(0, 3)
                .map(LocalExchangeTest::parcelOf)
                .keyBy(parcel -> parcel.lane)
                .map(parcel -> parcel.number)
                .executeAndCollect(4);

        assertThat(numbers).containsExactlyInAnyOrder(0L, 1L, 2L, 3L);
    }

    private static Parcel parcelOf(long number) {
        Parcel parcel = new Parcel();
        parcel.number = number;
        parcel.lane = "" + number % 2;
        return parcel;
    }

    static final class Place extends RichMapFunction<Parcel, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public String map(Parcel parcel) {
            return parcel.number + " at " + getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
        }
    }

    private static Basket basketOf(long number) {
        Basket basket = new Basket();
        basket.number = number;

        return basket;
    }

    @Test
    @SuppressWarnings({"BoxedPrimitiveEquality", "ReferenceEquality"})
    void aKeySelectorSeesTheCachedBoxOfASmallNumber() throws Exception {
        List<Long> sums = StreamExecutionEnvironment.createLocalEnvironment(4)
                .fromSequence(0, 99)
                .keyBy(number -> number == Long.valueOf(number.longValue()) ? -1L : number)
                .reduce(Long::sum)
                .executeAndCollect(100);

        assertThat(sums).contains(4950L);
    }

    @Test
    void aRecordThatContainsItselfIsRefused() {
        DataStream<Node> loops = unchained().fromData(1).map(one -> {
            Node node = new Node();
            node.left = node;
            node.right = node;
            return node;
        });

        assertThatThrownBy(() -> loops.filter(node -> false).executeAndCollect(1))
                .hasMessageContaining("contains itself");
    }

    @Test
    void aFieldOfTheWrongClassIsRefused() {
        for (TypeInformation<?> declared : List.of(
                Types.LONG,
                Types.STRING,
                Types.INSTANT,
                Types.BIG_DEC,
                Types.ENUM(Size.class),
                Types.SET(Types.LONG))) {
            for (Object given : List.of(1, new ArrayList<Long>())) {
                DataStream<Tuple2<String, Object>> polluted = unchained()
                        .fromData(1)
                        .map(one -> Tuple2.of("a", given))
                        .returns(Types.<Tuple2<String, Object>>TUPLE(Types.STRING, declared));

                assertThatThrownBy(
                                () -> polluted.filter(pair -> false).executeAndCollect(1), "%s as %s", given, declared)
                        .hasMessageContaining(declared.getTypeClass().getSimpleName());
            }
        }
    }

    @Property(seed = "1")
    void sessionsOfManyKeysEndInOrderOfTime(@ForAll boolean textKeys) throws Exception {
        int visits = 120_000;
        long gap = 20_000;
        Map<Long, Visit> open = new HashMap<>();
        List<Visit> expected = new ArrayList<>();
        for (long time = 0; time < visits; time++) {
            Visit visit = visitAt(time);
            Visit before = open.get(visit.user());
            boolean joins = before != null && time - before.time() <= gap;
            if (before != null && !joins) {
                expected.add(before);
            }
            open.put(visit.user(), joins ? joined(before, visit) : visit);
        }
        expected.addAll(open.values());
        expected.sort(Comparator.comparingLong(Visit::time));

        DataStream<Visit> timed = unchained()
                .fromSequence(0, visits - 1)
                .map(LocalExchangeTest::visitAt)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Visit>forMonotonousTimestamps()
                        .withTimestampAssigner((visit, none) -> visit.time()));
        KeyedStream<Visit, ?> keyed =
                textKeys ? timed.keyBy(visit -> "user " + visit.user()) : timed.keyBy(Visit::user);

        assertThat(keyed.window(EventTimeSessionWindows.withGap(Duration.ofMillis(gap)))
                        .reduce(LocalExchangeTest::joined)
                        .executeAndCollect(visits))
                .isEqualTo(expected);
    }

    private static Visit visitAt(long time) {
        return new Visit(((time * time * 0x9E3779B97F4A7C15L) >>> 20) % 30_000, time, 1);
    }

    private static Visit joined(Visit first, Visit second) {
        return new Visit(first.user(), Math.max(first.time(), second.time()), first.count() + second.count());
    }
}
