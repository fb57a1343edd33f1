package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.runtime.core.Nulls;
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
    private final TypeSerializer<T> serializer;
    private final JobClient job;
    private final CompletableFuture<?> ended;
    private @Nullable T upcoming;
    private boolean hasUpcoming;
    private volatile boolean closed;

    ResultIterator(
            InputGate gate,
            Semaphore signals,
            TypeSerializer<T> serializer,
            JobClient job,
            CompletableFuture<?> ended) {
        this.gate = gate;
        this.signals = signals;
        this.serializer = serializer;
        this.job = job;
        this.ended = ended;
    }

    @Override
    public boolean hasNext() {
        try {
            while (!hasUpcoming && !closed) {
                // Read before polling: whatever a job that has ended wrote is then certain to be found.
                boolean jobEnded = ended.isDone();
                if (readNext() || closed) {
                    break;
                }
                if (jobEnded) {
                    Jobs.await(job);
                    break;
                }
                signals.acquire();
                signals.drainPermits();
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

    // Synchronized so that another thread may close the iterator, as a shutdown hook does.
    private synchronized boolean readNext() throws IOException {
        for (SpanningRecordDeserializer frames = gate.poll(); frames != null; frames = gate.poll()) {
            if (frames.nextFrame() != Frame.NONE) {
                upcoming = frames.readRecord(serializer);
                hasUpcoming = true;
                break;
            }
        }
        return hasUpcoming;
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        hasUpcoming = false;
        return Nulls.asRecord(upcoming);
    }

    @Override
    public void close() {
        closed = true;
        job.close();
        synchronized (this) {
            gate.close();
        }
    }
}
