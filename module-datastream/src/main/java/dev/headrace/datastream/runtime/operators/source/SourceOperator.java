package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SourceReaderContext;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkAlignmentParams;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.runtime.core.SourceInput;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.runtime.operators.time.EventTimeOperator;
import dev.headrace.datastream.runtime.operators.time.TimeTrack;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads a subtask's splits and drives its chain. */
public class SourceOperator<T, S extends Serializable> extends EventTimeOperator<Void, T>
        implements SourceInput, SourceReaderContext {
    private static final int RECORDS_PER_TURN = 1024;

    private final Source<T, S> source;
    private final Mailbox mailbox;
    private final Deque<S> waiting = new ArrayDeque<>();
    private final boolean inTurn;
    private final WatermarkValve valve;
    private final Deque<OpenSplit<T>> reading = new ArrayDeque<>();
    private final boolean untimed;
    private final @Nullable Alignment alignment;
    private @Nullable SplitPositions<S> positions;
    private boolean discovering;
    private boolean windingDown;
    // Updated once per turn, for other threads. The size is negative if it is not known.
    private volatile long recordsRead;
    private volatile double inputSize = -1;
    private volatile double inputRead;
    private volatile int unopenedSplits;

    SourceOperator(BuiltInContext<T> context, Source<T, S> source, WatermarkStrategy<T> strategy) {
        super(context, strategy);
        this.source = source;
        untimed = strategy.getClass() == WatermarkStrategy.noWatermarks().getClass();
        mailbox = context.mailbox();
        WatermarkAlignmentParams aligning = strategy.getAlignmentParameters();
        alignment =
                aligning.isEnabled() && !context.config().isBatch() ? new Alignment(context, aligning, reading) : null;
        discovering = source.discoveryInterval() != null && !context.config().isBatch();
        inTurn = source.readsSplitsInTurn();
        // The first input stands for the splits that are not open yet. It holds event time back, or their records would
        // all be late.
        valve = new WatermarkValve(1, output);
    }

    @Override
    public void open() throws Exception {
        if (context.restoredCheckpoint().isPresent()) {
            waiting.addAll(positions().restore());
        }
        addSplits(builtIn.splits());
        source.setUp(this);
        inputSize = sizeOfWaiting();
        if (!untimed) {
            super.open();
        }
        if (alignment != null) {
            openSplits();
            alignment.start();
        }
    }

    private double sizeOfWaiting() {
        if (discovering || source.getBoundedness() != Boundedness.BOUNDED) {
            return -1;
        }
        double sum = 0;
        for (S split : waiting) {
            long size = source.sizeOf(split);
            if (size < 0) {
                return -1;
            }
            sum += (double) size;
        }
        return sum;
    }

    private void countAsRead(OpenSplit<T> split, double fraction) {
        double read = split.size * Math.max(0, Math.min(1, fraction));
        double total = inputRead + (read - split.counted);
        split.counted = read;
        inputRead = total;
    }

    @Override
    public void describe(Vitals vitals) {
        super.describe(vitals);
        vitals.watermark = valve.current();
        vitals.recordsRead = recordsRead;
        vitals.inputSize = inputSize;
        vitals.inputRead = inputRead;
        vitals.unopenedSplits = unopenedSplits;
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
    public void fail(Throwable thrown) {
        mailbox.fail(thrown);
    }

    @Override
    public <X> TypeSerializer<X> createSerializer(TypeInformation<X> type) {
        return context.serializer(type);
    }

    @Override
    public Status emitNext() {
        try {
            openSplits();
            if (alignment != null) {
                alignment.joinOnce();
            }
            if (discovering) {
                valve.idle(0, waiting.isEmpty());
            } else if (reading.isEmpty()) {
                valve.watermark(0, Long.MAX_VALUE);
                if (!windingDown) {
                    // Whatever the sum of fractions has come to.
                    inputRead = inputSize;
                }
                return Status.ENDED;
            } else if (waiting.isEmpty()) {
                valve.watermark(0, Long.MAX_VALUE);
            }
            return readNextReadySplit();
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public void addSplits(List<? extends Serializable> splits) {
        waiting.addAll((List<S>) splits);
    }

    private void openSplits() throws IOException {
        while (!waiting.isEmpty() && !windingDown && (reading.isEmpty() || !inTurn)) {
            S split = waiting.remove();
            SplitWaits waits = new SplitWaits(builtIn);
            TimeTrack<T> time = startTrack("split", split, waits, watermarksOfNextSplit());
            if (positions != null) {
                time.emitWatermark(new Watermark(positions.takeWatermark(split)));
            }
            SplitReader<T> reader = source.open(split);
            reading.add(new OpenSplit<>(split, inputSize > 0 ? (double) source.sizeOf(split) : 0, reader, time, waits));
            unopenedSplits = inTurn && !source.listsSplitsInOrderOfTime() ? waiting.size() : 0;
            if (!(reader instanceof ResumableReader)) {
                context.recovery()
                        .preventRestart("\"" + context.taskInfo().getTaskName() + "\" cannot read its records again");
            }
        }
    }

    private WatermarkOutput watermarksOfNextSplit() {
        if (!inTurn || waiting.isEmpty()) {
            return valve.input(valve.addInput());
        }
        return new EarlierSplit(source.listsSplitsInOrderOfTime() ? valve.input(0) : null);
    }

    private Status readNextReadySplit() throws Exception {
        for (int turn = 0; turn < reading.size(); turn++) {
            OpenSplit<T> split = reading.remove();
            reading.add(split);
            if (split.isReady()) {
                if (!read(split)) {
                    awaitOrEnd(split);
                }
                return Status.MORE;
            }
        }
        return Status.DRY;
    }

    private void awaitOrEnd(OpenSplit<T> split) throws IOException {
        CompletableFuture<?> signal = split.reader.whenAvailable();
        if (signal == null) {
            countAsRead(split, 1);
            end(split);
        } else {
            split.waits.await(signal);
        }
    }

    private void end(OpenSplit<T> split) throws IOException {
        // If the stream goes on, this is the last chance for the split's time to count.
        if (discovering || !waiting.isEmpty()) {
            split.generator.onPeriodicEmit(split.watermarks);
        }
        close(split);
        endTrack(split.watermarks);
    }

    private void close(OpenSplit<T> split) throws IOException {
        if (windingDown) {
            positions().stop(split);
        }
        reading.removeLastOccurrence(split);
        split.waits.close();
        split.reader.close();
    }

    /** Answers false if the reader ran out. */
    @OutOfLine
    private boolean read(OpenSplit<T> split) throws Exception {
        int count = 0;
        try {
            for (; count < RECORDS_PER_TURN && !mailbox.hasMail(); count++) {
                if (!split.reader.advance()) {
                    return false;
                }
                emitCurrent(split);
            }
        } catch (BadRecordException bad) {
            DeadLetters.divert(builtIn, bad);
        } finally {
            long total = recordsRead + count;
            recordsRead = total;
        }
        if (split.size > 0) {
            countAsRead(split, split.reader.fractionRead());
        }
        return true;
    }

    // The JIT compiles a per-record method first, with the chain inlined, and may then find it too big to inline into
    // a loop. So the record must come into being in here, or it escapes to the heap.
    private void emitCurrent(OpenSplit<T> split) throws Exception {
        SplitReader<T> reader = split.reader;
        long recorded = reader.currentTimestamp();
        if (untimed) {
            output.collect(reader.current(), recorded);
            return;
        }
        T value = reader.current();
        long timestamp = assigner.extractTimestamp(value, recorded);
        output.collect(value, timestamp);
        split.generator.onEvent(value, timestamp, split.watermarks);
    }

    @Override
    public void windDown() throws IOException {
        if (!inTurn) {
            openSplits();
        }
        windingDown = true;
        discovering = false;
        for (OpenSplit<T> split : List.copyOf(reading)) {
            if (!split.reader.windDown()) {
                end(split);
            }
        }
    }

    @Override
    public void suspend() throws Exception {
        if (!inTurn) {
            openSplits();
        }
        windingDown = true;
        for (OpenSplit<T> split : List.copyOf(reading)) {
            if (!(split.reader instanceof ResumableReader) && split.reader.windDown()) {
                while (split.reader.advance()) {
                    emitCurrent(split);
                }
                close(split);
            }
        }
    }

    @Override
    public boolean leavesInput() {
        return windingDown
                && SourceState.isEndless(source)
                && (source.discoveryInterval() != null || positions().hasRemainders());
    }

    @Override
    public void prepareSnapshot(SnapshotRequest request) throws IOException {
        emitPeriodicWatermarks();
        positions().store(request.checkpointId(), reading, waiting);
    }

    @Override
    public void checkpointCommitted(long checkpointId) throws IOException {
        positions().committed(checkpointId);
    }

    private SplitPositions<S> positions() {
        if (positions == null) {
            positions = new SplitPositions<>(builtIn, source);
        }
        return positions;
    }

    @Override
    protected void process(Void value, long timestamp) throws Exception {
        throw new IllegalStateException("A source has no input.");
    }

    @Override
    public void close() throws Exception {
        if (alignment != null) {
            alignment.leave();
        }
        Closer closer = new Closer();
        reading.forEach(split -> closer.close(split.reader));
        closer.close(source::tearDown);
        closer.rethrow();
    }
}
