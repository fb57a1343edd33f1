package dev.headrace.benchmarks.portable.race;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The generated input. Each record depends only on its index and the seed, and no engine's classes are needed. */
public final class Auctions {
    static final int KEYS = Integer.getInteger("keys", 10_000);

    private static final long SEED = Long.getLong("seed", 1);
    private static final String[] CHANNELS = {"web", "android", "iphone", "partner-feed"};
    private static final String[] WORDS = new String[8192];
    private static final String[] SENTENCES = new String[4096];

    static {
        Arrays.setAll(WORDS, i -> Long.toString(random(i) >>> (20 + i % 30), 36));
        Arrays.setAll(
                SENTENCES,
                i -> LongStream.range(0, 10)
                        .mapToObj(place -> skewedWord(place == 0 ? i : i * 10L + place))
                        .collect(Collectors.joining(" ")));
    }

    private Auctions() {}

    /** A flat, immutable record. */
    public record Bid(long auction, long bidder, long price, String channel, long time) {}

    /** A part of an order. */
    public record Line(String sku, int quantity, double price) {}

    /** A nested, mutable record. */
    @SuppressWarnings("NullAway.Init")
    public static class Order {
        public long id;
        public String customer;
        public String address;
        public List<Line> lines;
        public boolean gift;
    }

    /** Each subtask's range of {@code span} indexes covers the same time. */
    public static Bid bid(long index, long span) {
        long random = random(index);
        return new Bid(
                random % KEYS,
                (random >>> 16) % (KEYS * 10L),
                (random >>> 36) % 10_000,
                channel(random >>> 8),
                time(index, span, random));
    }

    public static Order order(long index) {
        long random = random(index);
        Order order = new Order();
        order.id = random;
        order.customer = word(random);
        order.address = sentence(random >>> 13);
        order.lines = new ArrayList<>(3);
        for (int i = 0; i < 3; i++) {
            order.lines.add(new Line(word(random >>> (20 + i)), i + 1, (random >>> 40) % 1000 / 4.0));
        }
        order.gift = (random & 64) == 0;
        return order;
    }

    /** A well-mixed number that is not negative. */
    public static long random(long index) {
        long mixed = (index + SEED * 0x632BE59BD9B4E019L) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        return (mixed ^ (mixed >>> 27)) >>> 1;
    }

    /** Some words are far more frequent than others, as in text. */
    public static String skewedWord(long index) {
        long random = random(index);
        return word(((random & 8191) * ((random >>> 13) & 8191)) >>> 13);
    }

    public static String sentence(long bits) {
        return SENTENCES[(int) bits & 4095];
    }

    static String word(long bits) {
        return WORDS[(int) bits & 8191];
    }

    static String channel(long bits) {
        return CHANNELS[(int) bits & 3];
    }

    /** Twenty records a millisecond, up to 127 ms out of order. */
    static long time(long index, long span, long random) {
        return (index % span) / 20 + (random >>> 56);
    }
}
