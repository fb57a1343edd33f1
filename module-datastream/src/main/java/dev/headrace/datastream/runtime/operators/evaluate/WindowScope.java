package dev.headrace.datastream.runtime.operators.evaluate;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowContext;
import org.jspecify.annotations.Nullable;

/** The window that is being evaluated, and what its function can reach. */
final class WindowScope<W extends Window> implements WindowContext<W> {
    private final Mailbox clock;
    private final Emitter<?> out;
    private final KeyedStateStore keyStates;
    private final @Nullable KeyedStateStore windowStates;

    @Nullable
    W window;

    long watermark = Long.MIN_VALUE;

    WindowScope(Mailbox clock, Emitter<?> out, KeyedStateStore keyStates, @Nullable KeyedStateStore windowStates) {
        this.clock = clock;
        this.out = out;
        this.keyStates = keyStates;
        this.windowStates = windowStates;
    }

    @Override
    public W window() {
        return requireNonNull(window);
    }

    @Override
    public long currentProcessingTime() {
        return clock.now();
    }

    @Override
    public long currentWatermark() {
        return watermark;
    }

    @Override
    public KeyedStateStore windowState() {
        if (windowStates == null) {
            throw new UnsupportedOperationException(
                    "Windows that merge, such as sessions, have no state of their own, since it could not be merged. Use globalState().");
        }
        return windowStates;
    }

    @Override
    public KeyedStateStore globalState() {
        return keyStates;
    }

    @Override
    public <X> void output(OutputTag<X> tag, X value) {
        out.output(tag, value);
    }
}
