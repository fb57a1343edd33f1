package dev.headrace.network.remote;

import dev.headrace.network.ExchangeClosedException;
import dev.headrace.network.InputChannel;
import java.util.Objects;

/**
 * A partition that a server was found to offer. Looking at it commits to nothing.
 *
 * <p><b>Thread:</b> any.
 */
public final class RemotePartition {
    private final ClientConnection connection;
    private final String name;
    private final long publication;
    private final int subpartitions;
    private final byte[] description;

    RemotePartition(ClientConnection connection, String name, long publication, int subpartitions, byte[] description) {
        this.connection = connection;
        this.name = name;
        this.publication = publication;
        this.subpartitions = subpartitions;
        this.description = description;
    }

    public int subpartitionCount() {
        return subpartitions;
    }

    /** A copy of what was passed to {@link PartitionServer#publish}. */
    public byte[] description() {
        return description.clone();
    }

    /**
     * Sends a subpartition to the channel. If it cannot be had, or is cut short, the channel's gate throws: it reports
     * an end only where the producer finished.
     */
    public Subscription subscribe(int subpartition, InputChannel target) {
        Objects.checkIndex(subpartition, subpartitions);
        Subscription subscription =
                new Subscription(connection, target, "Subpartition %d of \"%s\"".formatted(subpartition, name));
        if (!connection.thread.execute(() -> subscription.open(publication, subpartition))) {
            target.fail(new ExchangeClosedException("Cannot subscribe: the connection manager has closed."));
        }
        return subscription;
    }
}
