package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.TypeInformation;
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

    /** A record, an accumulator or a window. Its codec takes null. */
    record Value(StoredType<?> type) implements StateShape {}

    /** A class of the runtime, or a list. */
    record Holder(StateLayout<?> layout, List<StateShape> parts) implements StateShape {}

    record Meant(String meaning, StateShape shape) implements StateShape {}

    /** One window's row of {@link WindowStates}. Its codec takes null. */
    record WindowRow(WindowStates states) implements StateShape {}
}
