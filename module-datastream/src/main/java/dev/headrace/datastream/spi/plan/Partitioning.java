package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.Partitioner;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How records get from the subtasks of one operator to those of the next. */
@SuppressWarnings("ClassInitializationDeadlock") // The constants are all that ever initializes Keyless.
public sealed interface Partitioning extends PlanPart {
    Partitioning FORWARD = new Keyless(Kind.FORWARD);
    Partitioning REBALANCE = new Keyless(Kind.REBALANCE);
    Partitioning RESCALE = new Keyless(Kind.RESCALE);
    Partitioning SHUFFLE = new Keyless(Kind.SHUFFLE);
    Partitioning GLOBAL = new Keyless(Kind.GLOBAL);
    Partitioning BROADCAST = new Keyless(Kind.BROADCAST);

    Kind kind();

    /** Without a look at the records. */
    record Keyless(Kind kind) implements Partitioning {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(kind);
        }
    }

    /** By key group. The kind is {@code FORWARD} for records that are in their key's subtask already. */
    record ByKey<T, K>(Key<T, K> key, Kind kind) implements Partitioning {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(key);
        }
    }

    /** As the user's partitioner says. */
    record ByPartitioner<T, K>(Partitioner<K> partitioner, KeySelector<T, K> selector) implements Partitioning {
        @Override
        public Kind kind() {
            return Kind.CUSTOM;
        }

        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(partitioner, selector);
        }
    }

    enum Kind {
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
