package dev.headrace.benchmarks.portable.nexmark;

import static dev.headrace.benchmarks.portable.Input.hash;
import static dev.headrace.benchmarks.portable.nexmark.Events.auctions;
import static dev.headrace.benchmarks.portable.nexmark.Events.bids;
import static dev.headrace.benchmarks.portable.nexmark.Events.people;

import dev.headrace.benchmarks.portable.Workload;
import dev.headrace.benchmarks.portable.nexmark.Events.Auction;
import dev.headrace.benchmarks.portable.nexmark.Events.Bid;
import dev.headrace.benchmarks.portable.nexmark.Events.Event;
import dev.headrace.benchmarks.portable.nexmark.Events.Person;
import dev.headrace.benchmarks.portable.nexmark.Sales.Sale;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Queries 0 to 8, 11 and 12. Each turns a result row into a number that depends on its columns. */
public final class Nexmark {
    private static final Duration WINDOW = Duration.ofSeconds(10);
    private static final Duration SLIDE = Duration.ofSeconds(2);
    private static final Set<String> LOCAL_STATES = Set.of("OR", "ID", "CA");

    /** How many bids a key had in the window that ends there. */
    public record Tally(long key, long windowEnd, long count) {}

    private Nexmark() {}

    public static List<Workload> queries() {
        return List.of(
                query("q0", 80, events -> bids(events).map(Nexmark::digest)),
                query("q1", 80, Nexmark::currencyConversion),
                query("q2", 80, Nexmark::selection),
                query("q3", 60, Nexmark::localItemSuggestion),
                query("q4", 8, Nexmark::averagePriceByCategory),
                query("q5", 4, Nexmark::hotItems),
                query("q6", 8, Nexmark::averagePriceBySeller),
                query("q7", 10, Nexmark::highestBid),
                query("q8", 30, Nexmark::newUsers),
                query("q11", 5, Nexmark::userSessions),
                query("q12", 10, Nexmark::processingTimeWindows));
    }

    private static Workload query(String name, int millions, Function<DataStream<Event>, DataStream<Long>> query) {
        return Workload.of(name, millions * 1_000_000L, (env, input) -> query.apply(Events.stream(env, input)));
    }

    private static long digest(Bid bid) {
        return hash(
                hash(bid.auction(), bid.bidder()),
                bid.price() + bid.time() + bid.url().length());
    }

    private static DataStream<Long> currencyConversion(DataStream<Event> events) {
        return bids(events)
                .map(bid -> new Bid(
                        bid.auction(), bid.bidder(), bid.price() * 908 / 1000, bid.channel(), bid.url(), bid.time()))
                .map(Nexmark::digest);
    }

    private static DataStream<Long> selection(DataStream<Event> events) {
        return bids(events).filter(bid -> bid.auction() % 123 == 0).map(bid -> hash(bid.auction(), bid.price()));
    }

    private static DataStream<Long> localItemSuggestion(DataStream<Event> events) {
        return people(events)
                .filter(person -> LOCAL_STATES.contains(person.state()))
                .keyBy(Person::id)
                .connect(auctions(events)
                        .filter(auction -> auction.category() == 10)
                        .keyBy(Auction::seller))
                .process(new SellerJoin());
    }

    private static DataStream<Long> averagePriceByCategory(DataStream<Event> events) {
        return Sales.of(events)
                .map(sale -> Tuple3.of(sale.category(), sale.price(), 1L))
                .returns(Types.TUPLE(Types.LONG, Types.LONG, Types.LONG))
                .keyBy(total -> total.f0)
                .window(SlidingEventTimeWindows.of(WINDOW, SLIDE))
                .reduce((sum, next) -> Tuple3.of(sum.f0, sum.f1 + next.f1, sum.f2 + next.f2))
                .map(total -> hash(total.f0, total.f1 / total.f2));
    }

    private static DataStream<Long> hotItems(DataStream<Event> events) {
        return bids(events)
                .keyBy(Bid::auction)
                .window(SlidingEventTimeWindows.of(WINDOW, SLIDE))
                .aggregate(new Count(), new ToTally())
                .keyBy(Tally::windowEnd)
                .window(TumblingEventTimeWindows.of(SLIDE))
                .reduce((best, next) ->
                        next.count() > best.count() || (next.count() == best.count() && next.key() < best.key())
                                ? next
                                : best)
                .map(Nexmark::digest);
    }

    private static DataStream<Long> averagePriceBySeller(DataStream<Event> events) {
        return Sales.of(events).keyBy(Sale::seller).process(new LastTenSales());
    }

    private static DataStream<Long> highestBid(DataStream<Event> events) {
        ReduceFunction<Bid> higher = (best, next) ->
                next.price() > best.price() || (next.price() == best.price() && digest(next) > digest(best))
                        ? next
                        : best;
        return bids(events)
                .keyBy(bid -> bid.auction() % 64)
                .window(TumblingEventTimeWindows.of(WINDOW))
                .reduce(higher)
                .windowAll(TumblingEventTimeWindows.of(WINDOW))
                .reduce(higher)
                .map(Nexmark::digest);
    }

    private static DataStream<Long> newUsers(DataStream<Event> events) {
        return people(events)
                .coGroup(auctions(events))
                .where(Person::id)
                .equalTo(Auction::seller)
                .window(TumblingEventTimeWindows.of(WINDOW))
                .apply(
                        (Iterable<Person> joined, Iterable<Auction> opened, Collector<Long> out) -> {
                            if (opened.iterator().hasNext()) {
                                joined.forEach(person -> out.collect(
                                        hash(person.id(), person.name().length())));
                            }
                        },
                        Types.LONG);
    }

    private static DataStream<Long> userSessions(DataStream<Event> events) {
        return bids(events)
                .keyBy(Bid::bidder)
                .window(EventTimeSessionWindows.withGap(WINDOW))
                .aggregate(new Count(), new ToTally())
                .map(Nexmark::digest);
    }

    /** Where the clock cuts the windows differs from run to run, so the checksum is one that the cuts do not change. */
    private static DataStream<Long> processingTimeWindows(DataStream<Event> events) {
        return bids(events)
                .keyBy(Bid::bidder)
                .window(TumblingProcessingTimeWindows.of(WINDOW))
                .trigger(new ByClockOrAtEnd())
                .aggregate(new Count(), new ToTally())
                .map(tally -> hash(tally.key(), 0) * tally.count());
    }

    private static long digest(Tally tally) {
        return hash(hash(tally.key(), tally.windowEnd()), tally.count());
    }

    private static final class Count implements AggregateFunction<Bid, Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public Long createAccumulator() {
            return 0L;
        }

        @Override
        public Long add(Bid bid, Long count) {
            return count + 1;
        }

        @Override
        public Long getResult(Long count) {
            return count;
        }

        @Override
        public Long merge(Long first, Long second) {
            return first + second;
        }
    }

    private static final class ToTally implements WindowFunction<Long, Tally, Long, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void apply(Long key, TimeWindow window, Iterable<Long> count, Collector<Tally> out) {
            out.collect(new Tally(key, window.getEnd(), count.iterator().next()));
        }
    }
}
