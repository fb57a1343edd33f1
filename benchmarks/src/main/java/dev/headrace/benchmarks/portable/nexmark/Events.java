package dev.headrace.benchmarks.portable.nexmark;

import dev.headrace.benchmarks.portable.Input;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * The auction site's events, each a function of its number. Of every 50, one is a person, three are auctions and the
 * rest are bids, at 10,000 a second of event time. Half the bids go to a hot auction and three quarters come from a hot
 * bidder, and three quarters of the auctions have a hot seller.
 */
public final class Events implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int PER_MILLISECOND = 10;
    private static final int ROUND = 50;
    private static final int AUCTIONS_PER_ROUND = 3;
    private static final int OPEN_AUCTIONS = 100;
    private static final int ACTIVE_PEOPLE = 1000;
    private static final int HOT_FOR = 100;
    private static final List<String> STATES = List.of("AZ", "CA", "ID", "OR", "WA", "WY");
    private static final List<String> CHANNELS = List.of("web", "phone", "tablet", "partner");

    private final Input input;
    private final String[] shortTexts;
    private final String[] longTexts;

    public record Person(long id, String name, String email, String card, String city, String state, long time) {}

    public record Auction(
            long id,
            String item,
            String description,
            long reserve,
            long time,
            long expires,
            long seller,
            long category) {}

    public record Bid(long auction, long bidder, long price, String channel, String url, long time) {}

    /** One of the three is there. */
    public record Event(
            long time,
            @Nullable Person person,
            @Nullable Auction auction,
            @Nullable Bid bid) {}

    private Events(Input input) {
        this.input = input;
        shortTexts = texts(input, 6, 14);
        longTexts = texts(input, 40, 90);
    }

    static DataStream<Event> stream(StreamExecutionEnvironment env, Input input) {
        Events events = new Events(input);
        return input.numbers(env)
                .map(events::event)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Event>forMonotonousTimestamps()
                        .withTimestampAssigner((event, previous) -> event.time()));
    }

    static DataStream<Person> people(DataStream<Event> events) {
        return events.filter(event -> event.person() != null).map(event -> Objects.requireNonNull(event.person()));
    }

    static DataStream<Auction> auctions(DataStream<Event> events) {
        return events.filter(event -> event.auction() != null).map(event -> Objects.requireNonNull(event.auction()));
    }

    static DataStream<Bid> bids(DataStream<Event> events) {
        return events.filter(event -> event.bid() != null).map(event -> Objects.requireNonNull(event.bid()));
    }

    private Event event(long number) {
        long time = number / PER_MILLISECOND;
        long round = number / ROUND;
        int place = (int) (number % ROUND);
        long random = input.random(number);
        if (place > AUCTIONS_PER_ROUND) {
            return new Event(time, null, null, bid(round, random, time));
        }
        return place == 0
                ? new Event(time, person(round, random, time), null, null)
                : new Event(time, null, auction(round, place - 1, random, time), null);
    }

    private Person person(long id, long random, long time) {
        String state = STATES.get((int) (random % STATES.size()));
        return new Person(
                id,
                pick(shortTexts, random >>> 8),
                pick(shortTexts, random >>> 20),
                pick(shortTexts, random >>> 32),
                pick(shortTexts, random >>> 56),
                state,
                time);
    }

    private Auction auction(long round, int place, long random, long time) {
        long lifeOfOpenAuctions = (long) OPEN_AUCTIONS * ROUND / AUCTIONS_PER_ROUND / PER_MILLISECOND;
        return new Auction(
                round * AUCTIONS_PER_ROUND + place,
                pick(shortTexts, random >>> 8),
                pick(longTexts, random >>> 20),
                (random >>> 32) % 500_000,
                time,
                time + 1 + (random >>> 40) % (2 * lifeOfOpenAuctions),
                choose(round, ACTIVE_PEOPLE, (random & 3) != 0, random >>> 12),
                10 + (random >>> 52) % 5);
    }

    private Bid bid(long round, long random, long time) {
        long newestAuction = (round + 1) * AUCTIONS_PER_ROUND - 1;
        return new Bid(
                choose(newestAuction, OPEN_AUCTIONS, (random & 1) != 0, random >>> 8),
                choose(round, ACTIVE_PEOPLE, (random & 6) != 0, random >>> 20),
                100 + (random >>> 36) % 1_000_000,
                CHANNELS.get((int) (random >>> 3) & 3),
                pick(longTexts, random >>> 48),
                time);
    }

    /** One of the most recent ids, or the one that is hot at the time. */
    private static long choose(long newest, int recent, boolean hot, long random) {
        return hot ? newest / HOT_FOR * HOT_FOR : Math.max(0, newest - random % recent);
    }

    private static String pick(String[] texts, long random) {
        return texts[(int) random & (texts.length - 1)];
    }

    private static String[] texts(Input input, int shortest, int longest) {
        Random random = new Random(input.seed());
        String[] texts = new String[4096];
        Arrays.setAll(texts, index -> {
            int length = random.nextInt(shortest, longest);
            return new String(random.ints(length, 'a', 'z' + 1).toArray(), 0, length);
        });
        return texts;
    }
}
