package dev.headrace.datastream.runtime.batch;

import dev.headrace.memory.DataInputView;
import java.io.IOException;

/** Passes a serialized record to one input of an operator. */
interface Feeder {
    void feed(DataInputView record, long timestamp) throws IOException;
}
