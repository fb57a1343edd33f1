package dev.headrace.flink.task;

import dev.headrace.datastream.runtime.batch.BatchResources;
import dev.headrace.datastream.runtime.batch.KeySorter;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.runtime.task.ChannelDecoder;
import dev.headrace.datastream.runtime.task.Exchanges;
import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.flink.exchange.Chunk;
import dev.headrace.flink.exchange.ChunkReceiver;
import dev.headrace.network.SpanningRecordDeserializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Feeds a chain from chunks. As an input of its own, it gives what had to wait for the sorter in batch mode. */
final class ChunkInput implements TaskInput, AutoCloseable {
    private final JobGraph graph;
    private final List<StreamEdge> edges;
    private final TaskMailbox mailbox;
    private final ChunkReceiver channels;
    private final WatermarkValve valve;
    private final List<ChannelDecoder> decoders = new ArrayList<>();
    private @Nullable BatchResources disk;
    private @Nullable KeySorter sorter;

    ChunkInput(JobGraph graph, JobVertex vertex, int[] producers, OperatorChain chain, TaskMailbox mailbox) {
        this.graph = graph;
        this.mailbox = mailbox;
        edges = vertex.inputs();
        channels = new ChunkReceiver(producers);
        valve = new WatermarkValve(channels.firstChannel(producers.length), chain.head());
    }

    void open(OperatorChain chain, FlinkHost host, Specializer specializer) throws IOException {
        for (StreamEdge edge : edges) {
            decoders.add(
                    graph.isSortedByKey(edge)
                            ? sorter(chain, host, specializer)::gather
                            : Exchanges.decoder(
                                    edge,
                                    chain,
                                    graph.streams().config(),
                                    valve,
                                    mailbox,
                                    (channel, id) -> {},
                                    specializer));
        }
    }

    private KeySorter sorter(OperatorChain chain, FlinkHost host, Specializer specializer) throws IOException {
        if (sorter == null) {
            disk = new BatchResources(graph);
            var binary = disk.newSorter(host.memory(), host.infoOf(edges.get(0).consumer()));
            sorter = new KeySorter(binary, chain, edges, graph.streams().config(), mailbox, specializer);
        }
        return sorter;
    }

    /** Leaves nothing behind but the start of a record, and before a barrier not even that. */
    void accept(int input, Chunk chunk) throws Exception {
        channels.add(input, chunk);
        for (SpanningRecordDeserializer frames = channels.poll(); frames != null; frames = channels.poll()) {
            decoders.get(input).drain(frames);
            mailbox.drain();
        }
    }

    /** Producers that had finished before a restore do not run again, and so send no last watermark themselves. */
    void end(int input) {
        if (!graph.isSortedByKey(edges.get(input))) {
            for (int channel = channels.firstChannel(input); channel < channels.firstChannel(input + 1); channel++) {
                valve.watermark(channel, Long.MAX_VALUE);
            }
        }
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
        if (disk != null) {
            disk.close();
        }
    }
}
