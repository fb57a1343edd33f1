package dev.headrace.datastream.runtime.routing;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.types.TypeInformation;

/** How records get from the subtasks of one operator to those of the next. */
public record Partitioning(Kind kind, Recipe<Router<Object>> router) {
    public static final Partitioning FORWARD = new Partitioning(Kind.FORWARD, Recipe.of(RoundRobinRouter.class));
    public static final Partitioning REBALANCE = new Partitioning(Kind.REBALANCE, Recipe.of(RoundRobinRouter.class));

    public static <T, K> Partitioning byKey(KeySelector<T, K> keySelector, TypeInformation<K> keyType) {
        return new Partitioning(Kind.HASH, Recipe.of(KeyRouter.class, keySelector, keyType));
    }

    public enum Kind {
        FORWARD(true),
        REBALANCE(false),
        HASH(false);

        private final boolean pointwise;

        Kind(boolean pointwise) {
            this.pointwise = pointwise;
        }

        /** Whether each producer is connected to its own share of the consumers, rather than to all of them. */
        public boolean isPointwise() {
            return pointwise;
        }
    }
}
