package dev.headrace.datastream.connector;

import java.io.IOException;
import java.util.Collection;

/** The writer of a sink that {@link SupportsCommitter}. */
@SuppressWarnings("try") // As for any writer.
public interface CommittingSinkWriter<T, C> extends SinkWriter<T> {
    /** Called after {@link #flush}: describes all that has been staged since the last call. */
    Collection<C> prepareCommit() throws IOException, InterruptedException;
}
