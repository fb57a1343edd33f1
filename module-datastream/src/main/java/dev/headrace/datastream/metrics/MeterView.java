package dev.headrace.datastream.metrics;

/** The rate at which a counter has grown over a span of time. It stays 0 until the meter is added to a group. */
public class MeterView implements Meter {
    /** How often a group calls {@link #update}. */
    public static final int UPDATE_INTERVAL_SECONDS = 5;

    private final Counter counter;
    // A ring of the counts at the last updates.
    private final long[] samples;
    private int oldest;
    private double rate;

    /** Over the last minute. */
    public MeterView(Counter counter) {
        this(counter, 60);
    }

    public MeterView(int timeSpanInSeconds) {
        this(new SimpleCounter(), timeSpanInSeconds);
    }

    /** The span is rounded down to a whole number of update intervals, and at least one. */
    public MeterView(Counter counter, int timeSpanInSeconds) {
        this.counter = counter;
        samples = new long[Math.max(1, timeSpanInSeconds / UPDATE_INTERVAL_SECONDS)];
    }

    @Override
    public void markEvent(long count) {
        counter.inc(count);
    }

    @Override
    public double getRate() {
        return rate;
    }

    @Override
    public long getCount() {
        return counter.getCount();
    }

    /** Takes note that one interval has passed. */
    public void update() {
        long count = counter.getCount();
        rate = (double) (count - samples[oldest]) / samples.length / UPDATE_INTERVAL_SECONDS;
        samples[oldest] = count;
        oldest = (oldest + 1) % samples.length;
    }
}
