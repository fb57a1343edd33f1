package dev.headrace.kafka.source;

import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The pauses between a reader's attempts at one message, while a service that its schema calls is away. */
final class Outage {
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 5_000;

    private final long began = System.nanoTime();
    private final long patienceMillis;
    private long pauseMillis;
    private CompletableFuture<?> pause = CompletableFuture.completedFuture("");

    Outage(long patienceMillis) {
        this.patienceMillis = patienceMillis;
    }

    /** Begins the next pause, or throws if the outage has lasted too long. A restart may still help then. */
    void failed(String message, Exception cause) throws IOException {
        if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began) > patienceMillis) {
            throw new IOException(
                    "The deserializer has failed for over %d ms at %s: %s".formatted(patienceMillis, message, cause),
                    cause);
        }
        if (pauseMillis == 0) {
            Clients.warn("The deserializer has failed at %s, and is tried again: %s".formatted(message, cause));
        }
        pauseMillis = Math.max(FIRST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, 2 * pauseMillis));
        pause = new CompletableFuture<>().completeOnTimeout("", pauseMillis, TimeUnit.MILLISECONDS);
    }

    CompletableFuture<?> pause() {
        return pause;
    }
}
