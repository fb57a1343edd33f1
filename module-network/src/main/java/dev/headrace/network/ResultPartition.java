package dev.headrace.network;

import java.io.IOException;

/**
 * One producer's output: a subpartition for each consumer, and the memory that they share. Write to it through one
 * {@link RecordWriter}, which also finishes and closes it.
 */
public abstract sealed class ResultPartition permits PipelinedPartition, SortMergePartition {
    /** In place of a subpartition's index: every one. */
    static final int ALL = -1;

    final SpanningRecordSerializer[] channels;
    final SpanningRecordSerializer broadcast;

    ResultPartition(int subpartitions) {
        channels = new SpanningRecordSerializer[subpartitions];
        for (int i = 0; i < subpartitions; i++) {
            channels[i] = new SpanningRecordSerializer(new ResultSubpartition(this, i));
        }
        broadcast = new SpanningRecordSerializer(new ResultSubpartition(this, ALL));
    }

    /** A new segment to fill, for a channel that has none. */
    abstract BufferBuilder requestBuilder(int subpartition) throws IOException;

    /** Takes over the buffer, even if it throws. */
    abstract void deliver(int subpartition, Buffer buffer) throws IOException;

    abstract void flush() throws IOException;

    /** Called once every segment has been sealed. */
    abstract void end() throws IOException;

    /** Called once no segment is being filled. It may be called again. */
    abstract void close();

    /** Delivers all committed frames, and keeps the segments open. */
    final void publishAll() throws IOException {
        for (SpanningRecordSerializer channel : channels) {
            channel.publish();
        }
        broadcast.publish();
    }

    /** Delivers all committed frames, and gives up the rest of each segment. */
    final void sealAll() throws IOException {
        for (SpanningRecordSerializer channel : channels) {
            channel.seal();
        }
        broadcast.seal();
    }
}
