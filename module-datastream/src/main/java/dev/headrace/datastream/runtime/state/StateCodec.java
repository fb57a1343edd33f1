package dev.headrace.datastream.runtime.state;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;

/** Writes and reads the values of a table. */
public interface StateCodec<V> {
    /** The value is not null. It is neither changed nor kept. */
    void write(V value, DataOutputView target) throws IOException;

    V read(DataInputView source) throws IOException;
}
