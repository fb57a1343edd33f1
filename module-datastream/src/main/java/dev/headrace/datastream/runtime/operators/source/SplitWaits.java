package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.eventtime.RelativeClock;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The times when a split's reader has no data. As a clock, it runs only during them. */
final class SplitWaits implements RelativeClock {
    private final OperatorContext<?> context;
    private long earlierNanos;
    private long began;
    private boolean closed;
    // Completes with the time at which the latest wait ended.
    private @Nullable CompletableFuture<Long> latest;

    SplitWaits(OperatorContext<?> context) {
        this.context = context;
    }

    boolean isWaiting() {
        return latest != null && !latest.isDone();
    }

    /** Has the task woken by the signal, or failed if the signal fails. */
    void await(CompletableFuture<?> signal) {
        CompletableFuture<Long> ended = new CompletableFuture<>();
        earlierNanos = relativeTimeNanos();
        began = System.nanoTime();
        latest = ended;
        var unused = signal.whenComplete((result, failure) -> {
            if (failure == null) {
                ended.complete(System.nanoTime());
                context.mailbox().execute(() -> {});
            } else {
                Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
                context.mailbox().execute(() -> {
                    if (!closed) {
                        throw context.failure(cause != null ? cause : failure);
                    }
                });
            }
        });
    }

    /** A reader may cancel its signal as it closes, which is no failure. */
    void close() {
        closed = true;
    }

    @Override
    public long relativeTimeNanos() {
        return latest == null ? 0 : earlierNanos + latest.getNow(System.nanoTime()) - began;
    }
}
