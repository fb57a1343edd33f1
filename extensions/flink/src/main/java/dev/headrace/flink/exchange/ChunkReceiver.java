package dev.headrace.flink.exchange;

import dev.headrace.network.InputGate;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Puts the chunks of a consumer's edges back into channels. A producer gets its channel when it is first heard from. */
public final class ChunkReceiver {
    private final InputGate gate;
    // An input's channels reach from its first to that of the next input.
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
        gate = new InputGate(firstChannels[producers.length], () -> {});
    }

    public void add(int input, Chunk chunk) throws IOException {
        int channel = channelByProducer.computeIfAbsent(
                ((long) chunk.edge() << Integer.SIZE) | chunk.producer(),
                absent -> firstChannels[input] + used[input]++);
        gate.channel(channel).deliver(chunk.buffer());
    }

    public InputGate gate() {
        return gate;
    }
}
