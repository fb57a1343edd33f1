package dev.headrace.network;

import java.util.ArrayDeque;
import java.util.Deque;

/** One producer's way into an {@link InputGate}. Hand it to exactly one {@link ResultPartition}. */
public final class InputChannel {
    final InputGate gate;
    final int index;

    // Guarded by the gate.
    final Deque<Buffer> queue = new ArrayDeque<>(4);
    boolean ended;
    boolean listed;

    InputChannel(InputGate gate, int index) {
        this.gate = gate;
        this.index = index;
    }
}
