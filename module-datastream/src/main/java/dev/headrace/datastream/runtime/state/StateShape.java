package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.TypeInformation;
import java.util.List;

/**
 * What the values of a table are made of, for a back end that stores bytes: a user's type, or one of the runtime's own
 * classes with the shapes of what it holds.
 */
public sealed interface StateShape {
    static StateShape of(TypeInformation<?> type) {
        return new Value(StoredType.of(type));
    }

    static StateShape of(Class<?> holder, StateShape... parts) {
        return new Holder(holder, List.of(parts));
    }

    /** A record, an accumulator or a window. */
    record Value(StoredType<?> type) implements StateShape {}

    /** A class of the runtime, or a list. */
    record Holder(Class<?> type, List<StateShape> parts) implements StateShape {}
}
