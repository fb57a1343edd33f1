package dev.headrace.datastream.eventtime;

import java.io.Serializable;

/** Makes a generator for each split or subtask. */
@FunctionalInterface
public interface WatermarkGeneratorSupplier<T> extends Serializable {
    WatermarkGenerator<T> createWatermarkGenerator(Context context);

    /** Where the generator will run. */
    interface Context {}
}
