package dev.headrace.datastream.eventtime;

import java.time.Duration;

/** Watermarks for timestamps that never go back. */
public class AscendingTimestampsWatermarks<T> extends BoundedOutOfOrdernessWatermarks<T> {
    public AscendingTimestampsWatermarks() {
        super(Duration.ZERO);
    }
}
