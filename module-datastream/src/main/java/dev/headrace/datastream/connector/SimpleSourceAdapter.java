package dev.headrace.datastream.connector;

import static java.util.Objects.requireNonNull;

import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs a {@link SimpleSource} beside the subtask that reads it. */
final class SimpleSourceAdapter<T> implements Source<T, String> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final SimpleSource<T> source;
    private transient @Nullable SourceReaderContext context;

    SimpleSourceAdapter(TypeInformation<T> type, SimpleSource<T> source) {
        this.type = type;
        this.source = source;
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
        return List.of("0");
    }

    @Override
    public boolean isLive() {
        return source.isLive();
    }

    @Override
    public void setUp(SourceReaderContext given) {
        context = given;
    }

    @Override
    public SplitReader<T> open(String split) {
        Handoff<T> handoff = new Handoff<>(type, Handoff.DEFAULT_CAPACITY);
        SourceReaderContext subtask = requireNonNull(context);
        handoff.joinJob(subtask);
        Thread thread =
                new Thread(() -> produce(handoff), Thread.currentThread().getName() + " producer");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dying, thrown) -> subtask.fail(thrown));
        thread.start();
        return new HandoffReader<>(handoff) {
            @Override
            public void close() throws IOException {
                super.close();
                thread.interrupt();
                try {
                    // A read that ignores interrupts, as one from standard input does, must not hold up the job's end.
                    thread.join(1000);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        };
    }

    private void produce(Handoff<T> handoff) {
        try {
            source.run(record -> {
                try {
                    handoff.put(record, Handoff.FOR_EVER);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new CancellationException("The job has stopped.");
                }
            });
            handoff.end(null);
        } catch (Throwable thrown) {
            handoff.end(thrown);
        }
    }
}
