package dev.headrace.datastream.runtime.batch;

import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/**
 * What goes before each record for a {@link KeySorter}: its key's prefix, so that the sorter need not read the record,
 * and, where the consumer has several inputs, the number of this one.
 */
public final class SortHeader {
    private static final int ONLY_INPUT = -1;

    private final int input;

    public SortHeader(StreamEdge edge, List<StreamEdge> inputsOfConsumer) {
        input = inputsOfConsumer.size() == 1
                ? ONLY_INPUT
                : inputsOfConsumer.stream().map(StreamEdge::id).toList().indexOf(edge.id());
    }

    public void write(long keyPrefix, DataOutputView target) throws IOException {
        target.writeLong(keyPrefix);
        if (input != ONLY_INPUT) {
            target.writeVarInt(input);
        }
    }
}
