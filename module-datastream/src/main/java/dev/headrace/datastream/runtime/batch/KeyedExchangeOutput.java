package dev.headrace.datastream.runtime.batch;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.core.OperatorFailure;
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
    private final StreamEdge edge;
    private final int input;
    private final TaskInfo producer;
    private final Router<T> router;
    private final TypeSerializer<T> serializer;
    private final RecordWriter writer;

    KeyedExchangeOutput(
            StreamEdge edge,
            List<StreamEdge> inputsOfConsumer,
            TaskInfo producer,
            Router<T> router,
            TypeSerializer<T> serializer,
            RecordWriter writer) {
        this.edge = edge;
        this.input = inputsOfConsumer.size() > 1 ? KeySorter.numberOf(edge, inputsOfConsumer) : -1;
        this.producer = producer;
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
            throw OperatorFailure.of("The exchange from " + edge, producer, thrown);
        }
    }

    /** The consumer makes its own time. */
    @Override
    public void watermark(long time) {}

    @Override
    public void idle(boolean idle) {}
}
