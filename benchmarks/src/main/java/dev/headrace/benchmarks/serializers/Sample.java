package dev.headrace.benchmarks.serializers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The shapes of value that are measured. */
public enum Sample {
    WIDE,
    NESTED,
    MAPS,
    SEALED,
    BOXED,
    NON_LATIN,
    ERASED;

    /** Forty fields. */
    public record Wide(
            long a0,
            long a1,
            long a2,
            long a3,
            long a4,
            long a5,
            long a6,
            long a7,
            long a8,
            long a9,
            int b0,
            int b1,
            int b2,
            int b3,
            int b4,
            int b5,
            int b6,
            int b7,
            int b8,
            int b9,
            double c0,
            double c1,
            double c2,
            double c3,
            double c4,
            double c5,
            double c6,
            double c7,
            double c8,
            double c9,
            boolean d0,
            boolean d1,
            boolean d2,
            boolean d3,
            boolean d4,
            String e0,
            String e1,
            String e2,
            String e3,
            String e4) {}

    /** The innermost of three levels. */
    public record Position(double latitude, double longitude) {}

    /** The middle of three levels. */
    public record Stop(String name, Position position, long time) {}

    /** The outermost of three levels. */
    public record Trip(long id, Stop from, Stop to, List<Stop> via) {}

    /** Two small maps. */
    public record Metrics(Map<String, String> labels, Map<String, Long> counts) {}

    /** One of three subtypes. */
    public sealed interface Action {}

    /** An action with text. */
    public record View(String page, long time) implements Action {}

    /** An action with numbers. */
    public record Purchase(long item, int quantity, double price) implements Action {}

    /** An action with one field. */
    public record Logout(long time) implements Action {}

    /** Holds a value of a sealed type. */
    public record Event(long user, Action action) {}

    /** Boxes, of which one is often null. */
    public record Boxed(
            Long id,
            Integer count,
            Double score,
            Boolean active,
            @Nullable Long parent) {}

    /** Cyrillic and Chinese text. */
    public record Message(String subject, String body) {}

    /** What erasure leaves of a pair. */
    public record Erased(Object first, Object second) {}

    static final List<Class<?>> CLASSES = List.of(
            Wide.class,
            Position.class,
            Stop.class,
            Trip.class,
            Metrics.class,
            View.class,
            Purchase.class,
            Logout.class,
            Event.class,
            Boxed.class,
            Message.class,
            Erased.class);

    Object next(Random random) {
        long n = random.nextLong();
        int i = random.nextInt(100_000);
        double d = random.nextDouble();
        return switch (this) {
            case WIDE ->
                new Wide(
                        n,
                        n,
                        n,
                        n,
                        n,
                        i,
                        i,
                        i,
                        i,
                        i,
                        i,
                        i,
                        i,
                        i,
                        i,
                        1,
                        2,
                        3,
                        4,
                        5,
                        d,
                        d,
                        d,
                        d,
                        d,
                        d,
                        d,
                        d,
                        d,
                        d,
                        true,
                        false,
                        n > 0,
                        n < 0,
                        true,
                        word(random),
                        word(random),
                        word(random),
                        word(random),
                        word(random));
            case NESTED ->
                new Trip(n, stop(random), stop(random), new ArrayList<>(List.of(stop(random), stop(random))));
            case MAPS ->
                new Metrics(
                        new HashMap<>(Map.of("host", word(random), "region", word(random), "service", word(random))),
                        new HashMap<>(Map.of("requests", (long) i, "errors", i % 7L, "bytes", n, "retries", 0L)));
            case SEALED ->
                new Event(
                        n, i % 3 == 0 ? new View(word(random), n) : i % 3 == 1 ? new Purchase(n, i, d) : new Logout(n));
            case BOXED -> new Boxed(n, i, d, n > 0, i % 2 == 0 ? null : Long.valueOf(n));
            case NON_LATIN -> new Message(text(random, 0x430, 32, 20), text(random, 0x4E00, 2000, 120));
            case ERASED -> new Erased(word(random), i);
        };
    }

    private static Stop stop(Random random) {
        return new Stop(word(random), new Position(random.nextDouble(), random.nextDouble()), random.nextLong());
    }

    /** One of 5,000 words. */
    private static String word(Random random) {
        return Long.toString(random.nextInt(5000) * 2_654_435_761L, 36);
    }

    private static String text(Random random, int first, int alphabet, int length) {
        return new String(random.ints(length, first, first + alphabet).toArray(), 0, length);
    }
}
