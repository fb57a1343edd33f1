package dev.headrace.datastream.spi.state;

import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.state.StateDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The state of triggers and window functions. It has no table: a window's operator keeps each window's row with the
 * window, puts it here before calling user code, and takes it back afterwards.
 */
public interface WindowStates extends KeyedStateStore {
    /** The shape of a row, for an operator that keeps rows in a table. */
    StateShape shape();

    /** Null stands for a window that has no state. */
    void enter(@Nullable Object windowRow);

    @Nullable
    Object row();

    /** Moves one piece of state from another window's row into the current one, and returns what is left of that row. */
    @Nullable
    Object merge(StateDescriptor<?, ?> descriptor, @Nullable Object otherRow) throws Exception;
}
