package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.portable.Input;
import dev.headrace.benchmarks.portable.Timing;
import dev.headrace.benchmarks.portable.Workload;
import dev.headrace.flink.GeneratedTypeInfoFactory;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;

/** A keyed shuffle in a plain Flink job, with Flink's own serializer for its records and with the generated one. */
public final class FlinkShuffle {
    private static final List<String> SHAPES = List.of("flat", "nested", "kryo");

    private FlinkShuffle() {}

    public record Tick(long id, long time, double price, int volume, String symbol) {}

    public record Line(String sku, int quantity, double price) {}

    public record Order(long id, String address, List<Line> lines) {}

    /** Flink writes the id with Kryo. */
    public record Payment(UUID id, String note, BigDecimal amount, Instant time) {}

    static void compare() throws IOException, InterruptedException {
        for (String shape : SHAPES) {
            List<String> ours = Engine.FLINK.run(FlinkShuffle.class, List.of(), shape, "generated");
            List<String> theirs = Engine.FLINK.run(FlinkShuffle.class, List.of(), shape, "own");
            if (!ours.get(0).equals(theirs.get(0))) {
                throw new IllegalStateException("The results of " + shape + " differ.");
            }
            double ourRate = Double.parseDouble(ours.get(1));
            double theirRate = Double.parseDouble(theirs.get(1));
            System.out.printf(
                    "%-8s generated %6.2f M/s   Flink's own %6.2f M/s   %4.1f times%n",
                    shape, ourRate / 1e6, theirRate / 1e6, ourRate / theirRate);
        }
    }

    /** Takes a shape, and {@code generated} or {@code own}. */
    public static void main(String[] args) throws Exception {
        boolean generated = args[1].equals("generated");
        Timing.print(
                switch (args[0]) {
                    case "flat" -> shuffle(10_000_000, Tick.class, FlinkShuffle::tick, Tick::id, generated);
                    case "nested" -> shuffle(4_000_000, Order.class, FlinkShuffle::order, Order::id, generated);
                    default ->
                        shuffle(
                                4_000_000,
                                Payment.class,
                                FlinkShuffle::payment,
                                payment -> payment.id().getLeastSignificantBits(),
                                generated);
                });
    }

    private static <T> Workload shuffle(
            long records, Class<T> type, MapFunction<Long, T> make, MapFunction<T, Long> id, boolean generated) {
        TypeInformation<T> described = generated
                ? GeneratedTypeInfoFactory.of(dev.headrace.types.TypeInformation.of(type))
                : TypeInformation.of(type);
        return Workload.of(
                type.getSimpleName(),
                records,
                (env, input) -> env.fromSequence(0, input.records() - 1)
                        .map(make, described)
                        .keyBy(id::map, Types.LONG)
                        .map(id, Types.LONG));
    }

    private static Tick tick(long id) {
        long random = Input.hash(id, 1);
        return new Tick(id, id * 3, random % 10_000 / 100.0, (int) random, "S" + (random & 511));
    }

    private static Order order(long id) {
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            long random = Input.hash(id, i);
            lines.add(new Line("sku-" + (random & 0xFFFF), i + 1, random % 10_000 / 100.0));
        }
        return new Order(id, (id % 900) + " Harbour Road, Millbrook", lines);
    }

    private static Payment payment(long id) {
        return new Payment(
                new UUID(Input.hash(id, 1), id),
                id % 2 == 0 ? "gift" : "order",
                BigDecimal.valueOf(id % 100_000, 2),
                Instant.ofEpochMilli(id));
    }
}
