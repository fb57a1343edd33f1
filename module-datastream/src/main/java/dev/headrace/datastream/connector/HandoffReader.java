package dev.headrace.datastream.connector;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Handoff}, a batch at a time. */
class HandoffReader<T> implements SplitReader<T> {
    private final Handoff<T> handoff;
    private List<T> batch = new ArrayList<>();
    private int position;

    HandoffReader(Handoff<T> handoff) {
        this.handoff = handoff;
    }

    @Override
    public boolean advance() {
        if (++position >= batch.size()) {
            batch.clear();
            batch = handoff.swap(batch);
            position = 0;
        }
        return !batch.isEmpty();
    }

    @Override
    public T current() {
        return batch.get(position);
    }

    @Override
    public @Nullable CompletableFuture<?> whenAvailable() {
        return handoff.whenAvailable();
    }

    @Override
    public boolean windDown() {
        handoff.end(null);
        return true;
    }

    @Override
    public void close() throws IOException {
        handoff.end(null);
    }
}
