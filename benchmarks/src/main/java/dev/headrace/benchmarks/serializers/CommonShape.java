package dev.headrace.benchmarks.serializers;

import dev.headrace.benchmarks.portable.race.Auctions;
import dev.headrace.benchmarks.portable.race.Auctions.Bid;
import dev.headrace.benchmarks.portable.race.Auctions.Line;
import dev.headrace.benchmarks.portable.race.Auctions.Order;
import java.util.List;
import java.util.Random;

/** The shapes of value behind the headline figure for serializers. */
public enum CommonShape {
    TICK,
    BID,
    ORDER,
    TEXT,
    SERIES;

    /** Five primitives. */
    public record Tick(long id, long time, int quantity, double price, boolean buy) {}

    /** About 280 characters, a few of which are not ASCII. */
    public record Text(long id, String title, String body) {}

    /** Two arrays of 32 numbers. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Series(String sensor, long[] times, double[] values) {}

    static final List<Class<?>> CLASSES =
            List.of(Tick.class, Text.class, Series.class, Bid.class, Line.class, Order.class);

    Object value(int i) {
        long random = Auctions.random(i);
        String word = Auctions.skewedWord(i);
        return switch (this) {
            case TICK -> new Tick(random, 1_700_000_000_000L + i, i, random % 1000 / 8.0, i % 3 == 0);
            case BID -> Auctions.bid(i, 1 << 20);
            case ORDER -> Auctions.order(i);
            case TEXT ->
                new Text(
                        i,
                        (i % 4 == 0 ? "流处理 " : "café ") + word,
                        Auctions.sentence(i).repeat(4));
            case SERIES ->
                new Series(
                        word,
                        new Random(i).longs(32).toArray(),
                        new Random(i).doubles(32).toArray());
        };
    }

    /** A form of the value that {@code deepEquals} compares by content. */
    static Object contentOf(Object value) {
        if (value instanceof Series series) {
            return new Object[] {series.sensor(), series.times(), series.values()};
        }
        return value instanceof Order order
                ? List.of(order.id, order.customer, order.address, order.lines, order.gift)
                : value;
    }
}
