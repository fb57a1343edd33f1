package dev.headrace.flink.source;

import dev.headrace.datastream.spi.host.HostedChain;
import java.io.Serializable;
import java.util.List;

/**
 * What a Flink source emits in place of records: leave for the chain behind it to read for a while. So our source runs
 * inside the chain as it does embedded, and Flink decides when.
 *
 * <p><b>Thread:</b> the task's.
 */
public interface Turn {
    /** The splits that have come since the last turn. */
    List<Serializable> takeSplits() throws Exception;

    void end(HostedChain.SourceStatus status);

    /** Asks for another turn after one that ended dry. */
    void wake();
}
