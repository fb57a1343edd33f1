package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.datastream.spi.support.Nulls;
import dev.headrace.network.Buffer;
import dev.headrace.network.Frame;
import dev.headrace.network.InputGate;
import dev.headrace.network.SpanningRecordDeserializer;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Reads a {@link ResultExchange} on the caller's thread. It ends only when the job has, so that no failure goes unseen. */
final class ResultIterator<T> implements CloseableIterator<T> {
    private final InputGate gate;
    private final Semaphore signals;
    private final ResultReaders readers;
    private final @Nullable ResultBacklog backlog;
    private volatile @Nullable Feed<T> feed;
    private volatile @Nullable KeptResults<T> kept;
    private @Nullable T upcoming;
    private boolean hasUpcoming;
    private volatile boolean closed;

    ResultIterator(InputGate gate, Semaphore signals, ResultReaders readers, @Nullable ResultBacklog backlog) {
        this.gate = gate;
        this.signals = signals;
        this.readers = readers;
        this.backlog = backlog;
    }

    /** Called before the first result comes. */
    void reportTo(KeptResults<T> store) {
        kept = store;
    }

    private void noteRead() throws IOException {
        KeptResults<T> store = kept;
        if (store != null) {
            store.noteRead();
        }
    }

    void attach(JobClient job, TypeSerializer<T> serializer) {
        CompletableFuture<?> ended = job.getJobExecutionResult();
        feed = new Feed<>(job, ended, serializer);
        var unused = ended.whenComplete((result, failure) -> signals.release());
        if (closed) {
            close();
        }
    }

    @Override
    public boolean hasNext() {
        Feed<T> from = feed;
        if (from == null) {
            throw new IllegalStateException("There are no results before the job starts; call executeAsync() first.");
        }
        try {
            while (!hasUpcoming && !closed) {
                // Read before polling: whatever a job that has ended wrote is then certain to be found.
                boolean jobEnded = from.ended().isDone();
                if (readNext(from.serializer()) || closed) {
                    break;
                }
                noteRead();
                if (jobEnded) {
                    Jobs.await(from.job());
                    break;
                }
                awaitSignal();
            }
            return hasUpcoming;
        } catch (IOException e) {
            close();
            throw new JobExecutionException("A result cannot be read: " + e, e);
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new JobExecutionException(
                    "The job was cancelled: the thread that read its results was interrupted.", e);
        }
    }

    private void awaitSignal() throws InterruptedException {
        readers.beginWaiting();
        try {
            signals.acquire();
            signals.drainPermits();
        } finally {
            readers.endWaiting();
        }
    }

    // Synchronized so that another thread may close the iterator, as a shutdown hook does.
    private synchronized boolean readNext(TypeSerializer<T> serializer) throws IOException {
        for (SpanningRecordDeserializer frames = poll(); frames != null; frames = poll()) {
            if (frames.nextFrame() != Frame.NONE) {
                upcoming = frames.readRecord(serializer);
                hasUpcoming = true;
                break;
            }
        }
        return hasUpcoming;
    }

    private @Nullable SpanningRecordDeserializer poll() throws IOException {
        SpanningRecordDeserializer frames = gate.poll();
        Buffer kept = frames == null && backlog != null ? backlog.take() : null;
        if (kept == null) {
            return frames;
        }
        gate.channel(0).deliver(kept);
        return gate.poll();
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        hasUpcoming = false;
        KeptResults<T> store = kept;
        if (store != null) {
            store.oneWasRead();
        }
        return Nulls.asRecord(upcoming);
    }

    @Override
    public void close() {
        closed = true;
        Feed<T> from = feed;
        if (from == null) {
            return;
        }
        var unused = from.job().cancel();
        // Before waiting: a task whose function has swallowed the interrupt may be waiting for room here.
        synchronized (this) {
            gate.close();
            if (backlog != null) {
                backlog.close();
            }
        }
        from.job().close();
        try {
            noteRead();
        } catch (IOException e) {
            Log.warn("The next run may give some results again, since this one cannot note which were read: " + e);
        }
    }

    private record Feed<T>(JobClient job, CompletableFuture<?> ended, TypeSerializer<T> serializer) {}
}
