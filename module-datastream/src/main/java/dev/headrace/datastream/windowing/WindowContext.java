package dev.headrace.datastream.windowing;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.state.KeyedStateStore;

/** What a process function can reach while it evaluates or clears a window. */
public interface WindowContext<W extends Window> {
    W window();

    long currentProcessingTime();

    long currentWatermark();

    /** State of this key and window, kept between its firings and removed with it. Merging windows have none. */
    KeyedStateStore windowState();

    /** State of this key, shared by all its windows. */
    KeyedStateStore globalState();

    <X> void output(OutputTag<X> tag, X value);
}
