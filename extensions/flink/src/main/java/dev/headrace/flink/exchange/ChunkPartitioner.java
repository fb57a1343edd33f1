package dev.headrace.flink.exchange;

import dev.headrace.datastream.spi.plan.Partitioning;
import org.apache.flink.runtime.io.network.api.writer.SubtaskStateMapper;
import org.apache.flink.runtime.plugable.SerializationDelegate;
import org.apache.flink.streaming.runtime.partitioner.StreamPartitioner;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Sends a chunk down the channel that our router chose for its records. */
public final class ChunkPartitioner extends StreamPartitioner<Chunk> {
    private static final long serialVersionUID = 1L;

    private final Partitioning.Kind kind;

    public ChunkPartitioner(Partitioning.Kind kind) {
        this.kind = kind;
        // A chunk on its way could not be dealt out anew: it mixes keys, and may end within a record.
        disableUnalignedCheckpoints();
    }

    @Override
    public int selectChannel(SerializationDelegate<StreamRecord<Chunk>> record) {
        return record.getInstance().getValue().channel();
    }

    @Override
    public boolean isPointwise() {
        return kind.isPointwise();
    }

    @Override
    public SubtaskStateMapper getDownstreamSubtaskStateMapper() {
        return SubtaskStateMapper.UNSUPPORTED;
    }

    @Override
    public ChunkPartitioner copy() {
        return this;
    }

    @Override
    public String toString() {
        return kind.name();
    }
}
