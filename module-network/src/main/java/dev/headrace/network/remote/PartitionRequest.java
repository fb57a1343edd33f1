package dev.headrace.network.remote;

import dev.headrace.network.ExchangeClosedException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Asks for a partition again and again, until it is there or the wait for a peer is over. Network thread only. */
final class PartitionRequest {
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);
    // One refusal may only mean that a server was closing as this end came.
    private static final int REFUSALS = 3;

    final String name;
    final CompletableFuture<RemotePartition> result = new CompletableFuture<>();

    private final NetworkThread thread;
    private final Endpoint endpoint;
    private final Consumer<PartitionRequest> sender;
    private final long startNanos = System.nanoTime();
    private int refusals;

    PartitionRequest(NetworkThread thread, Endpoint endpoint, String name, Consumer<PartitionRequest> sender) {
        this.thread = thread;
        this.endpoint = endpoint;
        this.name = name;
        this.sender = sender;
    }

    void attempt() {
        try {
            if (!result.isDone()) {
                sender.accept(this);
            }
        } catch (RuntimeException e) {
            fail(". No socket can be opened: " + e, e);
        }
    }

    void retry(ExchangeClosedException obstacle) {
        Duration waited = Duration.ofNanos(System.nanoTime() - startNanos);
        if (waited.compareTo(endpoint.peerWait) >= 0) {
            fail(
                    " within %d ms. %s Start its publisher, or allow more time with withPeerWait."
                            .formatted(endpoint.peerWait.toMillis(), obstacle.getMessage()),
                    obstacle);
        } else {
            Duration pause = waited.dividedBy(4).plusMillis(5);
            var unused = thread.schedule(pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE, this::attempt);
        }
    }

    /** Something listens there, and the handshake with it failed. */
    void refused(ExchangeClosedException cause) {
        if (++refusals < REFUSALS) {
            retry(cause);
        } else {
            fail(". " + cause.getMessage(), cause);
        }
    }

    void fail(String rest, Throwable cause) {
        result.completeExceptionally(new ExchangeClosedException("Cannot subscribe to \"" + name + "\"" + rest, cause));
    }
}
