package dev.headrace.network;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One producer's way into an {@link InputGate}. Hand it to exactly one partition or subscription. */
public final class InputChannel implements BufferReceiver {
    final InputGate gate;
    final int index;

    // Guarded by the gate.
    final Deque<Buffer> queue = new ArrayDeque<>(4);

    @Nullable
    SubpartitionReader stored;

    boolean ended;
    boolean listed;

    InputChannel(InputGate gate, int index) {
        this.gate = gate;
        this.index = index;
    }

    @Override
    public void deliver(Buffer buffer) throws ExchangeClosedException {
        gate.deliver(this, buffer);
    }

    @Override
    public void announce() {
        gate.announce();
    }

    @Override
    public void end() {
        gate.end(this);
    }

    /** Wakes the consumer, whose {@link InputGate#poll} then throws in place of the next buffer. Any thread may call this. */
    public void fail(IOException cause) {
        gate.fail(cause);
    }
}
