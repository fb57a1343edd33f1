package dev.headrace.datastream.config;

import dev.headrace.memory.text.Quantity;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;

/** Durations as text. */
final class Durations {
    private static final String EXPECTED =
            "It must be a duration such as 500 ms, 30 s or 2 min; the units are ns, us, ms, s, min, h and d.";
    private static final List<String> LARGEST_FIRST = List.of("d", "h", "min", "s", "ms");

    private Durations() {}

    static Duration parse(String text) {
        Quantity quantity = Quantity.parse(text);
        try {
            if (quantity == null) {
                return Duration.parse(text);
            }
            BigInteger[] secondsAndNanos = quantity.amount()
                    .multiply(BigDecimal.valueOf(unit(quantity.unit()).toNanos()))
                    .toBigInteger()
                    .divideAndRemainder(BigInteger.valueOf(1_000_000_000));
            return Duration.ofSeconds(secondsAndNanos[0].longValueExact(), secondsAndNanos[1].longValue());
        } catch (DateTimeParseException | ArithmeticException e) {
            throw new IllegalArgumentException(EXPECTED, e);
        }
    }

    static String format(Duration duration) {
        if (!duration.isNegative() && duration.toDays() < Integer.MAX_VALUE) {
            for (String name : LARGEST_FIRST) {
                long count = duration.toMillis() / unit(name).toMillis();
                if (unit(name).multipliedBy(count).equals(duration)) {
                    return count == 0 ? "0 ms" : count + " " + name;
                }
            }
        }
        return duration.toString();
    }

    private static Duration unit(String name) {
        return switch (name) {
            case "ns", "nano", "nanos", "nanosecond", "nanoseconds" -> Duration.ofNanos(1);
            case "us", "\u00b5s", "micro", "micros", "microsecond", "microseconds" -> Duration.ofNanos(1000);
            case "", "ms", "milli", "millis", "millisecond", "milliseconds" -> Duration.ofMillis(1);
            case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(1);
            case "m", "min", "mins", "minute", "minutes" -> Duration.ofMinutes(1);
            case "h", "hour", "hours" -> Duration.ofHours(1);
            case "d", "day", "days" -> Duration.ofDays(1);
            default -> throw new IllegalArgumentException(EXPECTED);
        };
    }
}
