package dev.headrace.datastream.connector;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.types.TypeInformation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A source that the application pushes records into, from any threads. It feeds one subtask of one embedded job, and
 * keeps each thread's order.
 *
 * <p><b>Ownership:</b> a record is copied as it is pushed. <b>Back pressure:</b> at most {@code capacity} records wait
 * for the job, also before it starts. Once the source is closed or its job has ended, pushing throws an
 * {@link IllegalStateException}, with the job's failure, if any, as its cause.
 */
public final class PushSource<T> implements Source<T, String>, AutoCloseable {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final SharedHandle<Handoff<T>> handoff;
    private final SharedHandle<AtomicBoolean> claimed = SharedHandle.of(new AtomicBoolean());

    public PushSource(Class<T> type) {
        this(TypeInformation.of(type));
    }

    /** With a capacity of 1,024 records. */
    public PushSource(TypeInformation<T> type) {
        this(type, Handoff.DEFAULT_CAPACITY);
    }

    public PushSource(TypeInformation<T> type, int capacity) {
        this.type = type;
        handoff = SharedHandle.of(new Handoff<>(type, capacity));
    }

    /** Waits while there is no room. */
    public void push(T record) throws InterruptedException {
        handoff.get().put(record, Handoff.FOR_EVER);
    }

    /** Answers false, without waiting, if there is no room. */
    public boolean offer(T record) {
        try {
            return handoff.get().put(record, 0);
        } catch (InterruptedException e) {
            throw new AssertionError("Nothing was waited for.", e);
        }
    }

    /** Answers false if there was no room in time. */
    public boolean offer(T record, Duration timeout) throws InterruptedException {
        return handoff.get().put(record, TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** Ends the stream after the records that have been accepted. */
    @Override
    public void close() {
        handoff.get().end(null);
    }

    /** Fails the job after the records that have been accepted. */
    public void closeExceptionally(Throwable failure) {
        handoff.get().end(requireNonNull(failure, "failure"));
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public List<String> listSplits(int parallelism) {
        if (claimed.get().getAndSet(true)) {
            throw new IllegalStateException(
                    "A PushSource can be read once. Make one for each job, and branch the stream that it gives.");
        }
        return List.of("0");
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public void setUp(SourceReaderContext context) {
        handoff.get().joinJob(context);
    }

    @Override
    public SplitReader<T> open(String split) {
        return new HandoffReader<>(handoff.get()) {
            // The job's end closes the source, since only then is the reason known.
            @Override
            public void close() {}
        };
    }

    @Override
    public void onJobEnd(@Nullable Throwable failure) {
        handoff.get().end(failure);
    }
}
