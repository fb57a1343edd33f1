package dev.headrace.datastream.spi.state;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;

/** Writes and reads the values of a table, on one thread at a time. */
public interface StateCodec<V> {
    /** The value is neither changed nor kept. Its {@link StateShape} says whether it may be null. */
    void write(V value, DataOutputView target) throws IOException;

    V read(DataInputView source) throws IOException;
}
