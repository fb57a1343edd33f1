package dev.headrace.datastream.eventtime;

import java.io.Serializable;

/** Makes a generator for each split or subtask. */
@FunctionalInterface
public interface WatermarkGeneratorSupplier<T> extends Serializable {
    WatermarkGenerator<T> createWatermarkGenerator(Context context);

    /** Where the generator will run. */
    interface Context {
        /** The clock for idleness. A split's runs only while the split has no data, so back pressure never makes it idle. */
        RelativeClock getInputActivityClock();
    }
}
