package dev.headrace.datastream.state;

import org.jspecify.annotations.Nullable;

/** State that grows by one value at a time. */
public interface AppendingState<IN, OUT> extends State {
    /** What the values amount to. With no values, a list is empty and other state gives null. */
    @Nullable
    OUT get() throws Exception;

    void add(IN value) throws Exception;
}
