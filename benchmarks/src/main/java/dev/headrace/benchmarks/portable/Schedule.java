package dev.headrace.benchmarks.portable;

import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * When each event of a latency run is meant to be sent, and how long after that it arrived. Measuring from the intended
 * time counts the delay of events that a stalled engine did not even ask for.
 *
 * <p><b>Thread:</b> one source sends; any thread reports arrivals.
 */
public final class Schedule {
    /** The one of this JVM, set by the properties {@code rate} and {@code seconds}. */
    public static final Schedule CURRENT = new Schedule(Long.getLong("rate", 1000), Long.getLong("seconds", 10));

    private static final long WARM_UP_SECONDS = 5;

    private final long rate;
    private final long count;
    private final Histogram delays = new ConcurrentHistogram(TimeUnit.HOURS.toNanos(1), 3);
    private volatile long start;
    private volatile long lastArrival;
    private long sent;

    private Schedule(long rate, long seconds) {
        this.rate = rate;
        count = rate * (WARM_UP_SECONDS + seconds);
    }

    public long count() {
        return count;
    }

    public boolean isDone() {
        return sent == count;
    }

    /** In nanoseconds; not above zero once the next event is due. */
    public long untilNext() {
        if (start == 0) {
            start = System.nanoTime();
        }
        return intended(sent) - System.nanoTime();
    }

    /** The number of the event that is sent now. */
    public long send() {
        return sent++;
    }

    public void arrived(long number) {
        long now = System.nanoTime();
        if (number >= rate * WARM_UP_SECONDS) {
            delays.recordValue(Math.max(0, now - intended(number)));
        }
        if (number == count - 1) {
            lastArrival = now;
        }
    }

    private long intended(long number) {
        return start + (long) (number * 1e9 / rate);
    }

    /** The median and the 99th and 99.9th percentiles in milliseconds, and the events a second that got through. */
    public String summary() {
        return DoubleStream.of(50, 99, 99.9)
                        .mapToObj(percentile -> delays.getValueAtPercentile(percentile) / 1e6 + " ")
                        .collect(Collectors.joining())
                + count * 1e9 / (lastArrival - start);
    }
}
