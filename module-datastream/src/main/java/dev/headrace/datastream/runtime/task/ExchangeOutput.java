package dev.headrace.datastream.runtime.task;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.runtime.batch.SortHeader;
import dev.headrace.datastream.runtime.core.Blame;
import dev.headrace.datastream.runtime.routing.Router;
import dev.headrace.datastream.spi.support.Boxes;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.network.Frame;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.SpanningRecordSerializer;
import dev.headrace.serializers.copies.Weighing;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Serializes records into the channels of one exchange. A template. */
class ExchangeOutput<T> implements Exchange<T> {
    private final Blame blame;
    private final Router<T> router;
    private final TypeSerializer<T> serializer;
    private final RecordWriter writer;
    private final @Nullable SortHeader sortHeader;
    private final @Nullable Weighing<T> weighing;
    private final int heaviestObject;
    private long time = Long.MIN_VALUE;
    private boolean idle;

    /**
     * {@code sortHeader} is null unless the consumer sorts by key, and {@code weighing} unless records up to
     * {@code heaviestObject} may cross as objects.
     */
    ExchangeOutput(
            Blame blame,
            Router<T> router,
            TypeSerializer<T> serializer,
            RecordWriter writer,
            @Nullable SortHeader sortHeader,
            @Nullable Weighing<T> weighing,
            int heaviestObject) {
        this.weighing = weighing;
        this.heaviestObject = heaviestObject;
        this.blame = blame;
        this.router = router;
        this.serializer = serializer;
        this.writer = writer;
        this.sortHeader = sortHeader;
    }

    @Override
    public void collect(T value, long timestamp) {
        try {
            int weight = weighing == null ? Weighing.HEAVY : weighing.weigh(value);
            if (weight <= heaviestObject) {
                pass(serializer.copy(value), timestamp, weight);
            } else {
                write(value, timestamp);
            }
        } catch (Throwable thrown) {
            throw blame.failure(thrown);
        }
    }

    @Override
    public void collectLong(long value, long timestamp) {
        if (weighing == null && !Boxes.isCached(value)) {
            collect(Boxes.fresh(value), timestamp);
        } else {
            collect(Boxes.canonical(value), timestamp);
        }
    }

    private SpanningRecordSerializer route(T value) throws Exception {
        int channel = router.channelOf(value);
        return channel == Router.ALL ? writer.allChannels() : writer.channel(channel);
    }

    // Apart from the copying, which is then small enough to inline, so that the original need not reach the heap.
    @OutOfLine
    private void pass(T copy, long timestamp, int weight) throws Exception {
        route(copy).pass(copy, timestamp, router.lastKeyTag(), weight);
    }

    private void write(T value, long timestamp) throws Exception {
        SpanningRecordSerializer frame = route(value);
        boolean timestamped = timestamp != TimestampAssigner.NO_TIMESTAMP;
        if (timestamped) {
            frame.begin(timestamp);
        } else {
            frame.begin();
        }
        if (sortHeader != null) {
            sortHeader.write(router.keyPrefixOf(value), frame);
        }
        serializer.serialize(value, frame);
        frame.commit(timestamped ? Frame.TIMESTAMPED_RECORD : Frame.RECORD);
    }

    @Override
    public void watermark(long time) {
        this.time = time;
        broadcast(StreamEvents.WATERMARK, time);
    }

    @Override
    public void idle(boolean idle) {
        this.idle = idle;
        broadcast(StreamEvents.IDLE, idle ? 1 : 0);
    }

    @Override
    public long time() {
        return time;
    }

    @Override
    public boolean isIdle() {
        return idle;
    }

    private void broadcast(byte tag, long value) {
        if (sortHeader != null) {
            // A consumer that sorts makes its own time.
            return;
        }
        try {
            writer.broadcastEvent(tag, value);
        } catch (IOException e) {
            throw blame.failure(e);
        }
    }
}
