package dev.headrace.datastream.runtime.task;

import dev.headrace.datastream.spi.operator.Output;

/** The way out of a chain for one edge, which remembers the event time that has gone through it. */
interface Exchange<T> extends Output<T> {
    long time();

    boolean isIdle();
}
