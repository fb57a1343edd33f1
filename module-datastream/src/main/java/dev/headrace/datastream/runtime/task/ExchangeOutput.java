package dev.headrace.datastream.runtime.task;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.runtime.batch.SortHeader;
import dev.headrace.datastream.runtime.core.Blame;
import dev.headrace.datastream.runtime.core.Output;
import dev.headrace.datastream.runtime.routing.Router;
import dev.headrace.network.Frame;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.SpanningRecordSerializer;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Serializes records into the channels of one exchange. A template. */
final class ExchangeOutput<T> implements Output<T> {
    private final Blame blame;
    private final Router<T> router;
    private final TypeSerializer<T> serializer;
    private final RecordWriter writer;
    private final @Nullable SortHeader sortHeader;

    /** {@code sortHeader} is null unless the consumer sorts by key. */
    ExchangeOutput(
            Blame blame,
            Router<T> router,
            TypeSerializer<T> serializer,
            RecordWriter writer,
            @Nullable SortHeader sortHeader) {
        this.blame = blame;
        this.router = router;
        this.serializer = serializer;
        this.writer = writer;
        this.sortHeader = sortHeader;
    }

    @Override
    public void collect(T value, long timestamp) {
        try {
            int channel = router.channelOf(value);
            write(value, timestamp, channel == Router.ALL ? writer.allChannels() : writer.channel(channel));
        } catch (Throwable thrown) {
            throw blame.failure(thrown);
        }
    }

    private void write(T value, long timestamp, SpanningRecordSerializer frame) throws Exception {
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
        broadcast(StreamEvents.WATERMARK, time);
    }

    @Override
    public void idle(boolean idle) {
        broadcast(StreamEvents.IDLE, idle ? 1 : 0);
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
