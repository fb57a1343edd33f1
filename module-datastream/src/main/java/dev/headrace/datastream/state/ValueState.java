package dev.headrace.datastream.state;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One value. After changing it in place, call {@link #update}. */
public interface ValueState<T> extends State {
    /** The value; if there is none, the descriptor's default, which is usually null. */
    @Nullable
    T value() throws IOException;

    /** Null clears the state. */
    void update(@Nullable T value) throws IOException;
}
