package dev.headrace.datastream.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.runtime.batch.KeySorter;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.memory.sort.BinarySorter;
import dev.headrace.network.SpanningRecordDeserializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The consumer's end of the exchanges that lead to a chain. It passes on the records and the time of their channels.
 * In batch mode keyed records wait in a sorter, and {@link #emitNext} passes those on once the channels have ended.
 *
 * <p><b>Thread:</b> the task's.
 */
public final class ChainInput implements TaskInput, AutoCloseable {
    private final JobGraph graph;
    private final List<StreamEdge> edgeByChannel;
    private final WatermarkValve valve;
    private final List<ChannelDecoder> decoderByChannel = new ArrayList<>();
    private final @Nullable KeySorter sorter;

    /** Takes over {@code sorting}, which is null unless the chain's input is sorted by key. */
    public ChainInput(
            BufferedHost host,
            List<StreamEdge> edgeByChannel,
            BarrierListener barriers,
            @Nullable BinarySorter sorting) {
        this.edgeByChannel = edgeByChannel;
        graph = host.graph;
        ExecutionConfig config = graph.streams().config();
        OperatorChain chain = host.driver().chain();
        Specializer specializer = host.driver().specializer();
        valve = new WatermarkValve(edgeByChannel.size(), chain.head());
        sorter = sorting == null
                ? null
                : new KeySorter(sorting, chain, host.vertex.inputs(), config, host.mailbox, specializer);
        Map<Integer, ChannelDecoder> decoderByEdge = new HashMap<>();
        for (StreamEdge edge : host.vertex.inputs()) {
            decoderByEdge.put(
                    edge.id(),
                    graph.isSortedByKey(edge)
                            ? requireNonNull(sorter)::gather
                            : specializer
                                    .<ChannelDecoder>copyOf(EdgeDecoder.class)
                                    .create(
                                            config.serializerFor(edge.type()),
                                            chain.inputFor(edge),
                                            valve,
                                            host.mailbox,
                                            barriers,
                                            edge.isKeyed() ? chain.stateOfHead() : null));
        }
        for (StreamEdge edge : edgeByChannel) {
            decoderByChannel.add(requireNonNull(decoderByEdge.get(edge.id())));
        }
    }

    /** Reads until the channel's buffer is used up, a barrier has come or there is mail. Returns the number of records. */
    public int read(SpanningRecordDeserializer frames) throws IOException {
        return decoderByChannel.get(frames.channelIndex()).drain(frames);
    }

    /** Stops the edge's channels from holding back event time, whether or not their last watermark has come. */
    public void end(StreamEdge edge) {
        for (int channel = 0; channel < edgeByChannel.size(); channel++) {
            if (edgeByChannel.get(channel).id() == edge.id() && !graph.isSortedByKey(edge)) {
                valve.watermark(channel, Long.MAX_VALUE);
            }
        }
    }

    /** The event time that has been passed on. */
    public long time() {
        return valve.current();
    }

    @Override
    public Status emitNext() throws IOException {
        return sorter == null ? Status.ENDED : sorter.emitNext();
    }

    @Override
    public void close() {
        if (sorter != null) {
            sorter.close();
        }
    }
}
