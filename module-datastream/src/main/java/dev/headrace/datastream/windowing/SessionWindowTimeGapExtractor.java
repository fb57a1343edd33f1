package dev.headrace.datastream.windowing;

import java.io.Serializable;

/** Says for how many milliseconds a record keeps its session open. */
@FunctionalInterface
public interface SessionWindowTimeGapExtractor<T> extends Serializable {
    long extract(T element);
}
