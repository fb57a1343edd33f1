package dev.headrace.datastream.state;

import java.util.OptionalLong;

/** Where a {@link CheckpointedFunction} gets its state. */
public interface FunctionInitializationContext {
    default boolean isRestored() {
        return getRestoredCheckpointId().isPresent();
    }

    OptionalLong getRestoredCheckpointId();

    OperatorStateStore getOperatorStateStore();

    /** It gives handles only after a {@code keyBy}. */
    KeyedStateStore getKeyedStateStore();
}
