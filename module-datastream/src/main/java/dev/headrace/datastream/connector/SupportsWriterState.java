package dev.headrace.datastream.connector;

import java.io.IOException;
import java.util.Collection;

/**
 * A {@link Sink} whose writers keep state in checkpoints.
 *
 * @param <W> the elements of that state, which are dealt out anew when the parallelism changes
 */
public interface SupportsWriterState<T, W> {
    /** Takes the place of {@link Sink#createWriter} on a restore, once the restored committables are committed. */
    StatefulSinkWriter<T, W> restoreWriter(WriterInitContext context, Collection<W> recoveredState) throws IOException;

    SimpleVersionedSerializer<W> getWriterStateSerializer();
}
