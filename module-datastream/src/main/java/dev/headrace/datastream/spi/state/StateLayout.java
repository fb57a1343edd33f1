package dev.headrace.datastream.spi.state;

import java.util.List;

/** How one of the runtime's own classes is stored. Checkpoints record its id, so what an id stands for never changes. */
public interface StateLayout<V> {
    /** Such as {@code sessions-1}. A change to the bytes takes a new id, and a way to read the old. */
    String id();

    /** {@code parts} has a codec for each part of the {@link StateShape}, in order. */
    StateCodec<V> codec(List<StateCodec<Object>> parts);
}
