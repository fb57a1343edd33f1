package dev.headrace.datastream.windowing;

import java.io.Serializable;

/** Measures how far one record is from another. */
@FunctionalInterface
public interface DeltaFunction<DATA> extends Serializable {
    double getDelta(DATA oldDataPoint, DATA newDataPoint);
}
