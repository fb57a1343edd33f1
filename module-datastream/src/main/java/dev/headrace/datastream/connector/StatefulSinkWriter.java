package dev.headrace.datastream.connector;

import java.io.IOException;
import java.util.List;

/** The writer of a sink that {@link SupportsWriterState}. */
@SuppressWarnings("try")
public interface StatefulSinkWriter<T, W> extends SinkWriter<T> {
    /** Called for each checkpoint, after {@link #flush} and after any {@link CommittingSinkWriter#prepareCommit}. */
    List<W> snapshotState(long checkpointId) throws IOException;
}
