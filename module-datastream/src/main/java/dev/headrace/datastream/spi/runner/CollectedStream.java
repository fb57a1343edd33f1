package dev.headrace.datastream.spi.runner;

import dev.headrace.network.RecordWriter;

/** The factory of a sink whose records the program reads while the job runs. A runner brings them back to this JVM. */
public interface CollectedStream {
    /** What one subtask of the sink writes to. A runner writes there in its place. */
    RecordWriter writer(int subtask);
}
