package dev.headrace.flink.exchange;

import dev.headrace.memory.MemorySegment;
import dev.headrace.network.Buffer;
import dev.headrace.network.BufferReceiver;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.RecordWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** Hands the buffers of one channel to Flink, which copies them at once, or waits for room: that is the back pressure. */
public final class ChunkSender implements BufferReceiver {
    private static final int BYTES_PER_EDGE = 2 << 20;
    private static final int SMALLEST_SEGMENT = 1024;
    // With its headers, a full chunk then fits one of Flink's buffers.
    private static final int LARGEST_SEGMENT = MemorySegment.DEFAULT_SIZE - 16;

    private final Output<?> output;
    private final OutputTag<Chunk> tag;
    private final int edge;
    private final int producer;
    private final int channel;

    private ChunkSender(Output<?> output, int edge, int producer, int channel) {
        this.output = output;
        this.edge = edge;
        this.producer = producer;
        this.channel = channel;
        tag = tagOf(edge);
    }

    /** The side output of the Flink operator through which an edge leaves. */
    public static OutputTag<Chunk> tagOf(int edge) {
        return new OutputTag<>("edge " + edge, Chunk.TYPE);
    }

    public static RecordWriter writer(Output<?> output, int edge, int producer, int channels) {
        List<ChunkSender> senders = new ArrayList<>();
        for (int channel = 0; channel < channels; channel++) {
            senders.add(new ChunkSender(output, edge, producer, channel));
        }
        int segmentSize = Math.max(SMALLEST_SEGMENT, Math.min(LARGEST_SEGMENT, BYTES_PER_EDGE / channels));
        // One being filled for each channel, and one for broadcasts.
        int segments = channels + 1;
        return new RecordWriter(
                new PipelinedPartition(new NetworkBufferPool(segments, segmentSize), segments, senders));
    }

    @Override
    public void deliver(Buffer buffer) {
        try {
            output.collect(tag, new StreamRecord<>(new Chunk(edge, producer, channel, buffer)));
        } finally {
            buffer.release();
        }
    }

    @Override
    public void announce() {}

    /** Flink tells the consumer itself. */
    @Override
    public void end() {}
}
