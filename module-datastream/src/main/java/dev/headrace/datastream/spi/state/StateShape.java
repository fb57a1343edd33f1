package dev.headrace.datastream.spi.state;

import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.TypeInformation;
import java.time.Duration;
import java.util.List;

/** What the values of a table are made of: a user's type, or one of the runtime's classes with what it holds. */
public sealed interface StateShape {
    static StateShape of(TypeInformation<?> type) {
        return new Value(StoredType.of(type));
    }

    static StateShape of(StateLayout<?> layout, StateShape... parts) {
        return new Holder(layout, List.of(parts));
    }

    /**
     * Says what the values stand for, such as {@code windows of 5000 ms}. State that was stored under another meaning
     * is refused. Checkpoints record the text, so it can never be reworded.
     */
    default StateShape meaning(String meaning) {
        return new Meant(meaning, this);
    }

    /**
     * Gives the values of a {@link KeyTable}, or each entry of an {@link EntryTable}, a time to live. What has not been
     * written for that long, in processing time, is no longer found, and is removed in the background. A restored job may add,
     * change or remove it. To be said last, of the whole shape.
     */
    default StateShape expiringAfter(Duration timeToLive) {
        return new Expiring(StateTtlConfig.newBuilder(timeToLive).build(), this);
    }

    /** A record, an accumulator or a window. Its codec takes null. */
    record Value(StoredType<?> type) implements StateShape {}

    /** A class of the runtime, or a list. */
    record Holder(StateLayout<?> layout, List<StateShape> parts) implements StateShape {}

    record Meant(String meaning, StateShape shape) implements StateShape {}

    record Expiring(StateTtlConfig timeToLive, StateShape shape) implements StateShape {}

    /** One window's row of {@link WindowStates}. Its codec takes null. */
    record WindowRow(WindowStates states) implements StateShape {}
}
