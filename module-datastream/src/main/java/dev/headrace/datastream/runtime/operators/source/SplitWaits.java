package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.eventtime.RelativeClock;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The times when a split's reader has no data. As a clock, it runs only during them. */
final class SplitWaits implements RelativeClock {
    private final BuiltInContext<?> context;
    private long earlierNanos;
    private long began;
    private boolean closed;
    // The signal's thread writes these two as a wait ends.
    private long ended;
    private volatile boolean waiting;

    SplitWaits(BuiltInContext<?> context) {
        this.context = context;
    }

    boolean isWaiting() {
        return waiting;
    }

    /** Has the task woken by the signal, or failed if the signal fails. */
    void await(CompletableFuture<?> signal) {
        earlierNanos = relativeTimeNanos();
        began = System.nanoTime();
        waiting = true;
        var unused = signal.whenComplete((result, failure) -> {
            try {
                signalled(failure);
            } catch (OutOfMemoryError e) {
                context.mailbox().fail(e);
            }
        });
    }

    private void signalled(@Nullable Throwable failure) {
        if (failure == null) {
            ended = System.nanoTime();
            waiting = false;
            context.mailbox().execute(() -> {});
            return;
        }
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
        context.mailbox().execute(() -> {
            if (!closed) {
                throw context.failure(cause != null ? cause : failure);
            }
        });
    }

    /** A reader may cancel its signal as it closes, which is no failure. */
    void close() {
        closed = true;
    }

    @Override
    public long relativeTimeNanos() {
        return earlierNanos + (waiting ? System.nanoTime() : ended) - began;
    }
}
