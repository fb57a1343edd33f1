package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.types.TypeSerializer;

/** Gives the next operator its own copy of each record. A template; once inlined, the copy often costs nothing. */
class CopyingOutput<T> implements Output<T> {
    private final TypeSerializer<T> serializer;
    private final Output<T> next;

    CopyingOutput(TypeSerializer<T> serializer, Output<T> next) {
        this.serializer = serializer;
        this.next = next;
    }

    @Override
    public void collect(T value, long timestamp) {
        next.collect(serializer.copy(value), timestamp);
    }

    @Override
    public void watermark(long time) {
        next.watermark(time);
    }

    @Override
    public void idle(boolean idle) {
        next.idle(idle);
    }
}
