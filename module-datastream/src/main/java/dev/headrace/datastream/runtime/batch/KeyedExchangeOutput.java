package dev.headrace.datastream.runtime.batch;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.runtime.core.Blame;
import dev.headrace.datastream.runtime.core.Output;
import dev.headrace.datastream.runtime.graph.StreamEdge;
import dev.headrace.datastream.runtime.routing.Router;
import dev.headrace.network.Frame;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.SpanningRecordSerializer;
import dev.headrace.types.TypeSerializer;
import java.util.List;

/**
 * Serializes records for a {@link KeySorter}. Each goes behind its key's prefix, so that the sorter need not read it,
 * and, where the consumer has several inputs, behind the number of this one. A template.
 */
public final class KeyedExchangeOutput<T> implements Output<T> {

    private final int input;
    private final Blame blame;
    private final Router<T> router;
    private final TypeSerializer<T> serializer;
    private final RecordWriter writer;

    KeyedExchangeOutput(
            StreamEdge edge,
            List<StreamEdge> inputsOfConsumer,
            Blame blame,
            Router<T> router,
            TypeSerializer<T> serializer,
            RecordWriter writer) {

        this.input = inputsOfConsumer.size() > 1 ? KeySorter.numberOf(edge, inputsOfConsumer) : -1;
        this.blame = blame;
        this.router = router;
        this.serializer = serializer;
        this.writer = writer;
    }

    @Override
    public void collect(T value, long timestamp) {
        try {
            SpanningRecordSerializer frame = writer.channel(router.channelOf(value));
            boolean timestamped = timestamp != TimestampAssigner.NO_TIMESTAMP;
            if (timestamped) {
                frame.begin(timestamp);
            } else {
                frame.begin();
            }
            frame.writeLong(router.keyPrefixOf(value));
            if (input >= 0) {
                frame.writeVarInt(input);
            }
            serializer.serialize(value, frame);
            frame.commit(timestamped ? Frame.TIMESTAMPED_RECORD : Frame.RECORD);
        } catch (Throwable thrown) {
            throw blame.failure(thrown);
        }
    }

    /** The consumer makes its own time. */
    @Override
    public void watermark(long time) {}

    @Override
    public void idle(boolean idle) {}
}
