package dev.headrace.datastream.remote;

import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.network.BufferReceiver;
import dev.headrace.network.Frame;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.SpanningRecordSerializer;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Writes one subtask's channel of a {@link PublishedStream}. */
final class RemoteWriter<T> implements SinkWriter<T> {
    private static final int BUFFERS = 32;

    private final PublishedStream stream;
    private final TypeSerializer<T> serializer;
    private final RecordWriter writer;
    private final CompletableFuture<?> confirmation;
    private boolean delivered;

    RemoteWriter(PublishedStream stream, TypeSerializer<T> serializer, WriterInitContext context) {
        this.stream = stream;
        this.serializer = serializer;
        int subtask = context.getTaskInfo().getIndexOfThisSubtask();
        BufferReceiver channel = stream.publication().subpartitions().get(subtask);
        writer = new RecordWriter(new PipelinedPartition(new NetworkBufferPool(BUFFERS), BUFFERS, List.of(channel)));
        confirmation = stream.publication().confirmation(subtask);
        // A subtask with nothing to write must learn of a lost subscriber too.
        var unused = confirmation.whenComplete((result, failure) -> {
            if (failure != null) {
                var ignored = context.getProcessingTimeService().registerTimer(0, time -> awaitConfirmation());
            }
        });
    }

    @Override
    public void write(T element, Context context) throws IOException {
        SpanningRecordSerializer frame = writer.channel(0);
        Long timestamp = context.timestamp();
        if (timestamp == null) {
            frame.begin();
        } else {
            frame.begin(timestamp);
        }
        serializer.serialize(element, frame);
        frame.commit(timestamp == null ? Frame.RECORD : Frame.TIMESTAMPED_RECORD);
    }

    @Override
    public void writeWatermark(Watermark watermark) throws IOException {
        writer.broadcastEvent(LinkEvents.WATERMARK, watermark.getTimestamp());
    }

    @Override
    public void writeIdleness(boolean idle) throws IOException {
        writer.broadcastEvent(LinkEvents.IDLE, idle ? 1 : 0);
    }

    @Override
    public void onPause() throws IOException {
        writer.flush();
    }

    @Override
    public void flush(boolean endOfInput) throws IOException, InterruptedException {
        if (!endOfInput) {
            writer.flush();
            return;
        }
        writer.finish();
        awaitConfirmation();
        stream.awaitAllSubtasks();
        delivered = true;
    }

    private void awaitConfirmation() throws IOException, InterruptedException {
        try {
            confirmation.get();
        } catch (ExecutionException e) {
            throw SharedNetwork.failureOf(e);
        }
    }

    @Override
    public void close() {
        writer.close();
        stream.leave(delivered);
    }
}
