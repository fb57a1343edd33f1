package dev.headrace.datastream.eventtime;

import java.time.Duration;

/** How records get their event time, and how that time advances. */
public interface WatermarkStrategy<T> extends TimestampAssignerSupplier<T>, WatermarkGeneratorSupplier<T> {
    /** For timestamps that never go back. */
    static <T> WatermarkStrategy<T> forMonotonousTimestamps() {
        return forBoundedOutOfOrderness(Duration.ZERO);
    }

    /** For records that are at most this much older than the newest before them. */
    static <T> WatermarkStrategy<T> forBoundedOutOfOrderness(Duration maxOutOfOrderness) {
        Duration bound = BoundedOutOfOrdernessWatermarks.checked(maxOutOfOrderness);
        return context -> new BoundedOutOfOrdernessWatermarks<>(bound);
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
        return new ComposedStrategy<>(assigners, this);
    }
}
