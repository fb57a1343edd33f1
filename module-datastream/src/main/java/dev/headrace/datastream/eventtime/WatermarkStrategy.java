package dev.headrace.datastream.eventtime;

import java.time.Duration;

/** How records get their event time, and how that time advances. */
public interface WatermarkStrategy<T> extends TimestampAssignerSupplier<T>, WatermarkGeneratorSupplier<T> {
    /** For timestamps that never go back. */
    static <T> WatermarkStrategy<T> forMonotonousTimestamps() {
        return context -> new AscendingTimestampsWatermarks<>();
    }

    /** For records that are at most this much older than the newest before them. */
    static <T> WatermarkStrategy<T> forBoundedOutOfOrderness(Duration maxOutOfOrderness) {
        Duration bound = BoundedOutOfOrdernessWatermarks.checked(maxOutOfOrderness);
        return context -> new BoundedOutOfOrdernessWatermarks<>(bound);
    }

    /** Stamps each record with the time of its arrival. Watermarks follow the clock, even while no records come. */
    static <T> WatermarkStrategy<T> forIngestionTime() {
        return new IngestionTimeStrategy<>();
    }

    static <T> WatermarkStrategy<T> forGenerator(WatermarkGeneratorSupplier<T> generators) {
        return generators::createWatermarkGenerator;
    }

    static <T> WatermarkStrategy<T> noWatermarks() {
        return context -> new NoWatermarksGenerator<>();
    }

    /** By default a record keeps the timestamp that its source gave it. */
    @Override
    default TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        return (element, recordTimestamp) -> recordTimestamp;
    }

    default WatermarkStrategy<T> withTimestampAssigner(SerializableTimestampAssigner<T> assigner) {
        return withTimestampAssigner(TimestampAssignerSupplier.of(assigner));
    }

    default WatermarkStrategy<T> withTimestampAssigner(TimestampAssignerSupplier<T> assigners) {
        return new ComposedStrategy<>(assigners, this, getAlignmentParameters());
    }

    /** Lets event time go on without a split or subtask that has had no record for this long, until its next one. */
    default WatermarkStrategy<T> withIdleness(Duration idleTimeout) {
        Duration timeout = WatermarksWithIdleness.checked(idleTimeout);
        return new ComposedStrategy<>(
                this,
                context -> new WatermarksWithIdleness<>(
                        createWatermarkGenerator(context), timeout, context.getInputActivityClock()),
                getAlignmentParameters());
    }

    /** As the next, comparing once a second. */
    default WatermarkStrategy<T> withWatermarkAlignment(String group, Duration maxDrift) {
        return withWatermarkAlignment(group, maxDrift, Duration.ofSeconds(1));
    }

    /** Pauses each split whose watermark is more than {@code maxDrift} past the slowest of all sources in the group. */
    default WatermarkStrategy<T> withWatermarkAlignment(String group, Duration maxDrift, Duration updateInterval) {
        return new ComposedStrategy<>(
                this, this, new WatermarkAlignmentParams(maxDrift.toMillis(), group, updateInterval.toMillis()));
    }

    default WatermarkAlignmentParams getAlignmentParameters() {
        return WatermarkAlignmentParams.WATERMARK_ALIGNMENT_DISABLED;
    }
}
