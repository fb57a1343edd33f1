package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SourceReaderContext;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.runtime.core.Closer;
import dev.headrace.datastream.runtime.core.Mailbox;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.operators.time.EventTimeOperator;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Reads a subtask's splits and drives its chain. */
public final class SourceOperator<T, S extends Serializable> extends EventTimeOperator<Void, T>
        implements TaskInput, SourceReaderContext {
    private static final int RECORDS_PER_TURN = 1024;

    private final Source<T, S> source;
    private final Mailbox mailbox;
    private final List<S> splits;
    // Splits that are not open yet hold event time back too, or their records would all be late.
    private final WatermarkValve valve;
    private final Deque<OpenSplit<T>> reading = new ArrayDeque<>();
    private final boolean untimed;
    private int opened;

    @SuppressWarnings("unchecked")
    SourceOperator(OperatorContext<T> context, Source<T, S> source, WatermarkStrategy<T> strategy) {
        super(context, strategy);
        this.source = source;
        untimed = strategy.getClass() == WatermarkStrategy.noWatermarks().getClass();
        mailbox = context.mailbox();
        splits = (List<S>) context.splits();
        valve = new WatermarkValve(Math.max(1, splits.size()), output);
    }

    public static <T> Recipe<Operator<Void, T>> recipe(Source<T, ?> source, WatermarkStrategy<T> strategy) {
        return Recipe.of(SourceOperator.class, source, strategy);
    }

    @Override
    public void open() throws Exception {
        source.setUp(this);
        super.open();
    }

    @Override
    public int getIndexOfSubtask() {
        return context.taskInfo().getIndexOfThisSubtask();
    }

    @Override
    public int currentParallelism() {
        return context.taskInfo().getNumberOfParallelSubtasks();
    }

    @Override
    public Status emitNext() {
        try {
            openSplits();
            if (reading.isEmpty()) {
                valve.watermark(0, Long.MAX_VALUE);
                return Status.ENDED;
            }
            return readNextReadySplit();
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    private void openSplits() throws IOException {
        while (opened < splits.size() && (reading.isEmpty() || source.getBoundedness() != Boundedness.BOUNDED)) {
            WatermarkGenerator<T> generator = newGenerator();
            reading.add(new OpenSplit<>(source.open(splits.get(opened)), generator, valve.input(opened)));
            opened++;
        }
    }

    private Status readNextReadySplit() throws Exception {
        for (int turn = 0; turn < reading.size(); turn++) {
            OpenSplit<T> split = reading.remove();
            reading.add(split);
            if (!split.isWaiting()) {
                if (!read(split) && !split.await(mailbox)) {
                    reading.removeLast();
                    split.reader.close();
                    split.watermarks.emitWatermark(Watermark.MAX_WATERMARK);
                }
                return Status.MORE;
            }
        }
        return Status.DRY;
    }

    /** Answers false if the reader ran out. */
    private boolean read(OpenSplit<T> split) throws Exception {
        for (int count = 0; count < RECORDS_PER_TURN && !mailbox.hasMail(); count++) {
            if (!split.reader.advance()) {
                return false;
            }
            emitCurrent(split);
        }
        return true;
    }

    // The JIT compiles a per-record method first, with the chain inlined, and may then find it too big to inline into
    // a loop. So the record must come into being in here, or it escapes to the heap.
    private void emitCurrent(OpenSplit<T> split) throws Exception {
        SplitReader<T> reader = split.reader;
        long recorded = reader.currentTimestamp();
        if (untimed) {
            T value = reader.current();
            if (value instanceof Long number) {
                output.collectLong(number, recorded);
            } else {
                output.collect(value, recorded);
            }
            return;
        }
        T value = reader.current();
        long timestamp = assigner.extractTimestamp(value, recorded);
        output.collect(value, timestamp);
        split.generator.onEvent(value, timestamp, split.watermarks);
    }

    @Override
    protected void emitPeriodic() {
        for (OpenSplit<T> split : reading) {
            split.generator.onPeriodicEmit(split.watermarks);
        }
    }

    @Override
    public void collect(Void value, long timestamp) {
        throw new IllegalStateException("A source has no input.");
    }

    @Override
    public void close() throws Exception {
        Closer closer = new Closer();
        for (OpenSplit<T> split : reading) {
            closer.close(split.reader);
        }
        closer.close(source::tearDown);
        closer.rethrow();
    }
}
