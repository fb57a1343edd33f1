package dev.headrace.datastream.runtime.graph;

import dev.headrace.datastream.runtime.routing.Partitioning;
import dev.headrace.datastream.runtime.routing.Router;
import dev.headrace.types.TypeInformation;

/** The way from one operator to another. Its id is its position in the {@link StreamGraph}. */
public record StreamEdge(
        int id,
        StreamNode producer,
        StreamNode consumer,
        TypeInformation<?> type,
        Partitioning.Kind partitioning,
        Blueprint<Router<Object>> router) {
    @Override
    public String toString() {
        return "\"" + producer.name() + "\" to \"" + consumer.name() + "\"";
    }
}
