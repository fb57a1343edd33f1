package dev.headrace.examples.lookupjoin;

import dev.headrace.datastream.functions.MapFunction;
import java.util.SplittableRandom;

/**
 * Makes the same order of a number each time. The n-th most popular product is ordered in proportion to about
 * {@code 1 / n^skew} (Zipf's law), and popular products lie all over the table. Every hundredth order names none.
 */
final class Orders implements MapFunction<Long, Orders.Order> {
    private static final long serialVersionUID = 1L;
    // A prime above any count of products, so that multiplying by it permutes their ids.
    private static final long SCATTER = 2_654_435_761L;

    record Order(long number, long productId) {}

    private final long products;
    private final double skew;
    private final double span;

    Orders(long products, double skew) {
        this.products = products;
        this.skew = skew;
        span = skew == 1 ? Math.log(products + 1.0) : Math.pow(products + 1.0, 1 - skew) - 1;
    }

    @Override
    public Order map(Long number) {
        if (number % 100 == 99) {
            return new Order(number, -1);
        }
        double point = span * new SplittableRandom(number).nextDouble();
        long rank = (long) (skew == 1 ? Math.exp(point) : Math.pow(1 + point, 1 / (1 - skew)));
        return new Order(number, rank * SCATTER % products);
    }
}
