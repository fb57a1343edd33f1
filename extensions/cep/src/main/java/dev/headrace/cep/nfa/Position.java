package dev.headrace.cep.nfa;

import org.jspecify.annotations.Nullable;

/** One repetition of one step: a place in the pattern at which an event is accepted. */
final class Position {
    final int step;
    final Check check;

    // Set once, by the compiler.
    boolean completes;

    /** Null if no edge needs a further event. */
    @Nullable
    Wait after;

    Position(int step, Check check) {
        this.step = step;
        this.check = check;
    }
}
