package dev.headrace.datastream.runtime.routing;

import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.plan.Partitioning;

/** Makes the router that an edge's plan describes. */
public final class Routers {
    private Routers() {}

    public static Router<Object> create(StreamEdge edge, int channels, int subtask, Specializer specializer) {
        Router.Context context = new Router.Context(channels, edge.consumer().keyGroups(), subtask);
        Partitioning plan = edge.router().newCopy();
        if (plan instanceof Partitioning.ByKey<?, ?> keyed) {
            return copy(
                    specializer,
                    KeyRouter.class,
                    context,
                    keyed.key().selector(),
                    keyed.key().type());
        }
        if (plan instanceof Partitioning.ByPartitioner<?, ?> custom) {
            return copy(specializer, CustomRouter.class, context, custom.partitioner(), custom.selector());
        }
        return switch (plan.kind()) {
            case SHUFFLE -> copy(specializer, RandomRouter.class, context);
            case GLOBAL -> copy(specializer, FixedRouter.class, 0);
            case BROADCAST -> copy(specializer, FixedRouter.class, Router.ALL);
            default -> copy(specializer, RoundRobinRouter.class, context);
        };
    }

    private static Router<Object> copy(Specializer specializer, Class<?> template, Object... arguments) {
        return specializer.<Router<Object>>copyOf(template).create(arguments);
    }
}
