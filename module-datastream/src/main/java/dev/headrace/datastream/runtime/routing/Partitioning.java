package dev.headrace.datastream.runtime.routing;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.Partitioner;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.types.TypeInformation;

/** How records get from the subtasks of one operator to those of the next. */
public record Partitioning(Kind kind, Recipe<Router<Object>> router) {
    public static final Partitioning FORWARD = new Partitioning(Kind.FORWARD, Recipe.of(RoundRobinRouter.class));
    public static final Partitioning REBALANCE = new Partitioning(Kind.REBALANCE, Recipe.of(RoundRobinRouter.class));

    public static final Partitioning RESCALE = new Partitioning(Kind.RESCALE, Recipe.of(RoundRobinRouter.class));
    public static final Partitioning SHUFFLE = new Partitioning(Kind.SHUFFLE, Recipe.of(RandomRouter.class));
    public static final Partitioning GLOBAL = new Partitioning(Kind.GLOBAL, Recipe.of(FixedRouter.class, 0));
    public static final Partitioning BROADCAST =
            new Partitioning(Kind.BROADCAST, Recipe.of(FixedRouter.class, Router.ALL));

    public static <T, K> Partitioning custom(Partitioner<K> partitioner, KeySelector<T, K> keySelector) {
        return new Partitioning(Kind.CUSTOM, Recipe.of(CustomRouter.class, partitioner, keySelector));
    }

    public static <T, K> Partitioning byKey(KeySelector<T, K> keySelector, TypeInformation<K> keyType) {
        return new Partitioning(Kind.HASH, Recipe.of(KeyRouter.class, keySelector, keyType));
    }

    /** For records that are in their key's subtask already. */
    public static <T, K> Partitioning forwardByKey(KeySelector<T, K> keySelector, TypeInformation<K> keyType) {
        return new Partitioning(Kind.FORWARD, Recipe.of(KeyRouter.class, keySelector, keyType));
    }

    /** Whether the router knows the records' keys. */
    public static boolean isKeyed(Recipe<Router<Object>> router) {
        return router.template() == KeyRouter.class;
    }

    public enum Kind {
        FORWARD(true),
        RESCALE(true),
        REBALANCE(false),
        SHUFFLE(false),
        GLOBAL(false),
        BROADCAST(false),
        CUSTOM(false),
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
