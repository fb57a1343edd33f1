package dev.headrace.flink.exchange;

import dev.headrace.network.InputGate;
import dev.headrace.network.SpanningRecordDeserializer;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the chunks of a consumer's edges back into channels. A producer gets its channel when it is first heard from. */
public final class ChunkReceiver {
    private final InputGate gate;
    private final int[] firstChannels;
    private final int[] used;
    private final Map<Long, Integer> channelByProducer = new HashMap<>();

    /** Takes the number of producers of each input. */
    public ChunkReceiver(int... producers) {
        firstChannels = new int[producers.length + 1];
        used = new int[producers.length];
        for (int input = 0; input < producers.length; input++) {
            firstChannels[input + 1] = firstChannels[input] + producers[input];
        }
        gate = new InputGate(firstChannel(producers.length), () -> {});
    }

    /** An input's channels reach from here to the first of the next input. */
    public int firstChannel(int input) {
        return firstChannels[input];
    }

    public void add(int input, Chunk chunk) throws IOException {
        int channel = channelByProducer.computeIfAbsent(
                ((long) chunk.edge() << Integer.SIZE) | chunk.producer(),
                absent -> firstChannels[input] + used[input]++);
        gate.channel(channel).deliver(chunk.buffer());
    }

    /** As {@link InputGate#poll}. */
    public @Nullable SpanningRecordDeserializer poll() throws IOException {
        return gate.poll();
    }
}
