package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.spi.support.Boxes;

/**
 * Where records and time go next: the following operator, or an exchange.
 *
 * <p><b>Thread:</b> the task's. <b>Ownership:</b> an operator owns each record that it is given, since the chain puts
 * a copy in between wherever the sender might still touch it.
 */
public interface Output<T> {
    /** The timestamp is {@link dev.headrace.datastream.eventtime.TimestampAssigner#NO_TIMESTAMP} where there is none. */
    void collect(T value, long timestamp);

    /** The same for a {@code Long}, which then needs no box even where the JIT does not inline the call. */
    default void collectLong(long value, long timestamp) {
        collect(Boxes.canonical(value), timestamp);
    }

    /**
     * Times only ever rise, and {@code Long.MAX_VALUE} comes before the end of the input. The one exception is a keyed
     * operator in batch mode: it gets {@code Long.MAX_VALUE} after each key, loses its keyed state, and starts again at
     * {@code Long.MIN_VALUE}.
     */
    void watermark(long time);

    /** Says that the stream has stopped, or resumed, holding back event time. */
    void idle(boolean idle);
}
