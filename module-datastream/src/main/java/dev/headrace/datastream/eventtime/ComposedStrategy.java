package dev.headrace.datastream.eventtime;

/** Timestamps from one supplier and watermarks from another. */
record ComposedStrategy<T>(TimestampAssignerSupplier<T> assigners, WatermarkGeneratorSupplier<T> generators)
        implements WatermarkStrategy<T> {
    @Override
    public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        return assigners.createTimestampAssigner(context);
    }

    @Override
    public WatermarkGenerator<T> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
        return generators.createWatermarkGenerator(context);
    }
}
