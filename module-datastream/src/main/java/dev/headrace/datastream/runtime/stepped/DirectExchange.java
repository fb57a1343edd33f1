package dev.headrace.datastream.runtime.stepped;

import dev.headrace.datastream.runtime.core.Blame;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.runtime.routing.Router;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeSerializer;
import java.util.List;

/** An exchange that calls its consumers. Records still go through their bytes, so a faulty serializer shows. */
final class DirectExchange implements Output<Object> {
    /** Input number {@code index} of a subtask. */
    record Channel(Output<Object> records, WatermarkValve valve, int index) {}

    private final Blame blame;
    private final Router<Object> router;
    private final TypeSerializer<Object> serializer;
    private final List<Channel> channels;
    private final DataOutputSerializer bytes = new DataOutputSerializer(128);
    private final DataInputDeserializer reader = new DataInputDeserializer();

    DirectExchange(Blame blame, Router<Object> router, TypeSerializer<Object> serializer, List<Channel> channels) {
        this.blame = blame;
        this.router = router;
        this.serializer = serializer;
        this.channels = channels;
    }

    @Override
    public void collect(Object value, long timestamp) {
        try {
            int chosen = router.channelOf(value);
            bytes.clear();
            serializer.serialize(value, bytes);
            for (Channel channel : chosen == Router.ALL ? channels : channels.subList(chosen, chosen + 1)) {
                reader.setBuffer(bytes.getSharedBuffer(), 0, bytes.length());
                channel.records().collect(serializer.deserialize(reader), timestamp);
            }
        } catch (Throwable thrown) {
            throw blame.failure(thrown);
        }
    }

    @Override
    public void watermark(long time) {
        for (Channel channel : channels) {
            channel.valve().watermark(channel.index(), time);
        }
    }

    @Override
    public void idle(boolean idle) {
        for (Channel channel : channels) {
            channel.valve().idle(channel.index(), idle);
        }
    }
}
