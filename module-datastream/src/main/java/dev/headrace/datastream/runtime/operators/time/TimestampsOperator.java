package dev.headrace.datastream.runtime.operators.time;

import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.operator.Vitals;

/** Replaces a stream's timestamps and watermarks with those of a strategy. */
public class TimestampsOperator<T> extends EventTimeOperator<T, T> {
    private final TimeTrack<T> watermarks;
    private final WatermarkGenerator<T> generator;
    private final long restored;

    TimestampsOperator(BuiltInContext<T> context, WatermarkStrategy<T> strategy) {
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

    @Override
    protected void process(T value, long timestamp) throws Exception {
        long assigned = assigner.extractTimestamp(value, timestamp);
        output.collect(value, assigned);
        generator.onEvent(value, assigned, watermarks);
    }

    /** Of the time upstream, only its end still matters. */
    @Override
    protected void processWatermark(long time) throws Exception {
        if (time == Long.MAX_VALUE) {
            endTrack(watermarks);
        }
    }

    @Override
    protected void processIdle(boolean idle) throws Exception {}

    @Override
    public void describe(Vitals vitals) {
        super.describe(vitals);
        vitals.watermark = watermarks.current();
    }
}
