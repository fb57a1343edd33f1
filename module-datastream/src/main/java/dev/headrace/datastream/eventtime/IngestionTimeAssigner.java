package dev.headrace.datastream.eventtime;

/** Stamps each record with the time of day, but never with an earlier one than before, even if the clock is set back. */
public final class IngestionTimeAssigner<T> implements TimestampAssigner<T> {
    private long latest = Long.MIN_VALUE;

    public IngestionTimeAssigner() {}

    @Override
    public long extractTimestamp(T element, long recordTimestamp) {
        return now();
    }

    long now() {
        latest = Math.max(latest, System.currentTimeMillis());
        return latest;
    }
}
