package dev.headrace.examples.fraud;

import java.math.BigDecimal;
import java.util.SplittableRandom;

/** A made-up card payment. There is one a second. */
record Payment(String card, BigDecimal amount, String country, long time) {
    /** Of every 500, a few are a thief's: two probes and a strike, high and low in turn, and a payment from far away. */
    static Payment number(long index) {
        SplittableRandom random = new SplittableRandom(index);
        long round = index / 500;
        String victim = "card-" + (1000 + round);
        long time = index * 1000;
        return switch ((int) (index % 500)) {
            case 100, 130 -> new Payment(victim, euros(random, 0, 1), "DE", time);
            case 160 ->
                new Payment(victim, round % 2 == 0 ? euros(random, 950, 2000) : euros(random, 400, 800), "DE", time);
            case 400 -> new Payment(victim, euros(random, 20, 90), round % 3 == 0 ? "BR" : "DE", time);
            default -> new Payment("card-" + random.nextInt(100, 300), euros(random, 2, 200), "DE", time);
        };
    }

    private static BigDecimal euros(SplittableRandom random, int from, int to) {
        return BigDecimal.valueOf(random.nextInt(100 * from + 1, 100 * to), 2);
    }
}
