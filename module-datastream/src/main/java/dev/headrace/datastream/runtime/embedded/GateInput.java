package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.runtime.monitor.TaskMeter;
import dev.headrace.datastream.runtime.task.BarrierListener;
import dev.headrace.datastream.runtime.task.ChannelDecoder;
import dev.headrace.datastream.runtime.task.Exchanges;
import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.network.InputGate;
import dev.headrace.network.SpanningRecordDeserializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Feeds a chain from the exchanges that lead to it. */
final class GateInput implements TaskInput {
    private final InputGate gate;
    private final TaskMeter meter;
    private final WatermarkValve valve;
    private final List<ChannelDecoder> decoderByChannel = new ArrayList<>();

    /** {@code keyed}, if there is one, takes the channels of keyed edges in place of the chain. */
    GateInput(
            InputGate gate,
            List<StreamEdge> edgeByChannel,
            OperatorChain chain,
            ExecutionConfig config,
            TaskMailbox mailbox,
            TaskMeter meter,
            BarrierListener barriers,
            Specializer specializer,
            @Nullable ChannelDecoder keyed) {
        this.gate = gate;
        this.meter = meter;
        valve = new WatermarkValve(edgeByChannel.size(), chain.head());
        Map<Integer, ChannelDecoder> decoderByEdge = new HashMap<>();
        for (StreamEdge edge : edgeByChannel) {
            ChannelDecoder decoder = keyed != null && edge.isKeyed() ? keyed : decoderByEdge.get(edge.id());
            if (decoder == null) {
                decoder = Exchanges.decoder(edge, chain, config, valve, mailbox, barriers, specializer);
                decoderByEdge.put(edge.id(), decoder);
            }
            decoderByChannel.add(decoder);
        }
    }

    @Override
    public Status emitNext() throws IOException {
        return emitNextOf(gate);
    }

    /** Reads a gate whose channels are numbered as this input's are. */
    Status emitNextOf(InputGate from) throws IOException {
        SpanningRecordDeserializer frames = from.poll();
        if (frames == null) {
            return from.isFinished() ? Status.ENDED : Status.DRY;
        }
        int records = decoderByChannel.get(frames.channelIndex()).drain(frames);
        meter.hasRead(frames.channelIndex(), records, frames.bytesReceived(), valve.current());
        return Status.MORE;
    }
}
