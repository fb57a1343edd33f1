package dev.headrace.examples.clickstream;

import dev.headrace.datastream.connector.GeneratorFunction;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * A shop's traffic. Each visitor walks from page to page until they leave, and another takes their place. Most clicks
 * arrive within a moment; a few come from phones that were offline for a while.
 */
final class Visitors implements GeneratorFunction<Long, Click> {
    private static final long serialVersionUID = 1L;

    static final int CLICKS_PER_SECOND = 400;
    static final String PURCHASE = "/thank-you";
    private static final int AT_ONCE = 150;
    private static final String[] PRODUCTS = {"kettle", "teapot", "grinder", "scale", "mug", "filter", "thermos", "tray"
    };

    private final long startTime;
    private final Random random;
    private final long[] ids = new long[AT_ONCE];
    // Null where a place is free.
    private final @Nullable String[] pages = new String[AT_ONCE];
    private long arrivals;

    Visitors(long startTime, long seed) {
        this.startTime = startTime;
        random = new Random(seed);
    }

    @Override
    public Click map(Long index) {
        int place = random.nextInt(AT_ONCE);
        String previous = pages[place];
        if (previous == null) {
            ids[place] = ++arrivals;
        }
        String page = previous == null ? landing() : after(previous);
        pages[place] = page.equals(PURCHASE) || random.nextInt(6) == 0 ? null : page;
        long delay = random.nextInt(1500) == 0 ? 5_000 + random.nextInt(10_000) : random.nextInt(300);
        return new Click(ids[place], page, startTime + index * 1000 / CLICKS_PER_SECOND - delay);
    }

    private String landing() {
        return random.nextInt(3) == 0 ? product() : "/";
    }

    private String after(String page) {
        boolean goesOn = random.nextBoolean();
        return switch (page) {
            case "/" -> goesOn ? product() : "/search";
            case "/search" -> product();
            case "/cart" -> goesOn ? "/checkout" : product();
            case "/checkout" -> goesOn ? PURCHASE : "/cart";
            default -> random.nextInt(4) == 0 ? "/cart" : goesOn ? product() : "/search";
        };
    }

    /** The first products are the most popular. */
    private String product() {
        return "/products/" + PRODUCTS[random.nextInt(1 + random.nextInt(PRODUCTS.length))];
    }
}
