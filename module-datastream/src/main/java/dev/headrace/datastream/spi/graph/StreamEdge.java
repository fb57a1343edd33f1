package dev.headrace.datastream.spi.graph;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;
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
        Blueprint<Partitioning> router)
        implements Serializable {
    public boolean isKeyed() {
        return router.original() instanceof Partitioning.ByKey<?, ?>;
    }

    StreamEdge between(StreamNode from, StreamNode to) {
        boolean rescales = partitioning == Partitioning.Kind.FORWARD && from.parallelism() != to.parallelism();
        return new StreamEdge(
                id, from, to, side, second, type, rescales ? Partitioning.Kind.RESCALE : partitioning, router);
    }

    @Override
    public String toString() {
        return "\"" + producer.name() + "\" to \"" + consumer.name() + "\"";
    }
}
