package dev.headrace.datastream.runtime.operators.time;

import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.operator.Vitals;

/** Replaces a stream's timestamps and watermarks with those of a strategy. */
public final class TimestampsOperator<T> extends EventTimeOperator<T, T> {
    private final TimeTrack<T> watermarks;
    private final WatermarkGenerator<T> generator;
    private final long restored;

    TimestampsOperator(OperatorContext<T> context, WatermarkStrategy<T> strategy) {
        super(context, strategy);
        watermarks = startSubtaskTrack();
        generator = watermarks.generator();
        restored = keepWatermark(watermarks);
    }

    @Override
    public void open() throws Exception {
        watermarks.emitWatermark(new Watermark(restored));
        super.open();
    }

    @Override
    public void prepareSnapshot(SnapshotRequest request) {
        emitPeriodicWatermarks();
    }

    public static <T> Recipe<Operator<T, T>> recipe(WatermarkStrategy<T> strategy) {
        return Recipe.of(TimestampsOperator.class, strategy);
    }

    @Override
    public void collect(T value, long timestamp) {
        try {
            long assigned = assigner.extractTimestamp(value, timestamp);
            output.collect(value, assigned);
            generator.onEvent(value, assigned, watermarks);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    /** Of the time upstream, only its end still matters. */
    @Override
    public void watermark(long time) {
        if (time == Long.MAX_VALUE) {
            endTrack(watermarks);
        }
    }

    @Override
    public void idle(boolean idle) {}

    @Override
    public void describe(Vitals vitals) {
        super.describe(vitals);
        vitals.watermark = watermarks.current();
    }
}
