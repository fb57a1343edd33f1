package dev.headrace.network.remote;

import dev.headrace.network.BufferReceiver;
import dev.headrace.network.ExchangeClosedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A partition that a {@link PartitionServer} offers. Each subpartition goes to one subscriber, once, from its first
 * byte: until the subscriber comes, the bytes wait in the producer's buffers and hold it back.
 *
 * <p><b>Thread:</b> any.
 */
public final class Publication implements AutoCloseable {
    // So that a subscriber cannot take the next publication of a name for the one that it looked up.
    final long id = ThreadLocalRandom.current().nextLong();
    final String name;
    final byte[] description;
    final List<OutboundChannel> channels = new ArrayList<>();

    private final PartitionServer server;
    private final NetworkThread thread;
    private @Nullable Future<?> patience;

    Publication(PartitionServer server, NetworkThread thread, String name, byte[] description, int subpartitions) {
        this.server = server;
        this.thread = thread;
        this.name = name;
        this.description = description;
        for (int i = 0; i < subpartitions; i++) {
            channels.add(new OutboundChannel(thread, "Subpartition %d of \"%s\"".formatted(i, name)));
        }
    }

    /** Where to send each subpartition: give these to one or several {@link dev.headrace.network.PipelinedPartition}s. */
    public List<BufferReceiver> subpartitions() {
        return List.copyOf(channels);
    }

    /**
     * Completes when the subscriber confirms that it has read the subpartition to its end. Fails, as later writes do,
     * once that can no longer happen. Dependent actions may run on the network thread, and must not block it.
     */
    public CompletableFuture<?> confirmation(int subpartition) {
        return channels.get(subpartition).confirmation.copy();
    }

    void awaitSubscribers(Duration wait, String address) {
        patience = thread.schedule(wait, () -> {
            for (OutboundChannel channel : channels) {
                if (channel.isAwaitingSubscriber()) {
                    channel.fail(new ExchangeClosedException(
                            "No subscriber came to %s within %d ms. Start one, or allow more time with withPeerWait."
                                    .formatted(address, wait.toMillis())));
                }
            }
        });
    }

    void withdraw() {
        if (patience != null) {
            patience.cancel(false);
        }
        server.remove(this);
        for (OutboundChannel channel : channels) {
            channel.abort("it stopped before the end of the stream");
        }
    }

    /** Withdraws the partition and releases its buffers. A subscriber that has not had the end of its channel fails. */
    @Override
    public void close() {
        thread.executeAndWait(this::withdraw);
    }
}
