package dev.headrace.datastream.spi.graph;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.runtime.routing.Partitioning;
import dev.headrace.datastream.runtime.routing.Router;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * The way from one operator to another. Its id is its position in the {@link StreamGraph}.
 *
 * @param side null for the producer's main output
 * @param second whether it leads to the consumer's second input
 */
public record StreamEdge(
        int id,
        StreamNode producer,
        StreamNode consumer,
        @Nullable OutputTag<?> side,
        boolean second,
        TypeInformation<?> type,
        Partitioning.Kind partitioning,
        Blueprint<Router<Object>> router) {
    public boolean isKeyed() {
        return Partitioning.isKeyed(router.original());
    }

    @Override
    public String toString() {
        return "\"" + producer.name() + "\" to \"" + consumer.name() + "\"";
    }
}
