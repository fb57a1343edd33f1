package dev.headrace.datastream.eventtime;

import org.jspecify.annotations.Nullable;

/** Timestamps and watermarks from one clock, of which each subtask's copy of the strategy has its own. */
final class IngestionTimeStrategy<T> implements WatermarkStrategy<T> {
    private static final long serialVersionUID = 1L;

    private transient @Nullable IngestionTimeAssigner<T> clock;

    private IngestionTimeAssigner<T> clock() {
        if (clock == null) {
            clock = new IngestionTimeAssigner<>();
        }
        return clock;
    }

    @Override
    public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        return clock();
    }

    @Override
    public WatermarkGenerator<T> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
        return new WatermarkGenerator<>() {
            @Override
            public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {}

            @Override
            public void onPeriodicEmit(WatermarkOutput output) {
                output.emitWatermark(new Watermark(clock().now() - 1));
            }
        };
    }
}
