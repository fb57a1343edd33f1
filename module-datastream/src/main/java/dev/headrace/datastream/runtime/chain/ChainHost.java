package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.operator.Output;
import java.io.IOException;

/** The steps that a {@link ChainDriver} leaves to the host, since they depend on how records travel. */
public interface ChainHost extends ChainContext {
    /** The way out for an edge that leaves the chain. It must be done with each record when the call returns. */
    Output<Object> exchange(StreamEdge edge, Specializer specializer);

    /** Hands over what the exchanges are batching. */
    void flushExchanges() throws IOException;

    /** Sees to it that consumers get all output so far before they take part in the checkpoint, and none that follows. */
    void sendBarrier(long checkpointId) throws IOException;

    /** Hands over the rest of the output. Nothing follows it. */
    void endExchanges() throws IOException;

    /** Throws what was passed to {@link #failing}, if anything was. */
    void throwIfFailing() throws Exception;
}
