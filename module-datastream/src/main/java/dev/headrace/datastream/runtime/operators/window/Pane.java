package dev.headrace.datastream.runtime.operators.window;

import org.jspecify.annotations.Nullable;

/** One key's part of one window. */
final class Pane<W, ACC> {
    final W window;

    @Nullable
    ACC contents;

    /** The row of the trigger's and the function's state; see {@link WindowStates}. */
    @Nullable
    Object state;

    /** Whether a timer is going to remove the pane. */
    boolean expires;

    /** Belongs to {@link Panes}. */
    @Nullable
    Pane<W, ACC> older;

    Pane(W window) {
        this.window = window;
    }
}
