package dev.headrace.datastream.runtime.operators.window;

import org.jspecify.annotations.Nullable;

/** An accumulator, and how many records it has taken. */
final class Counted<ACC> {
    long count;

    @Nullable
    ACC accumulator;
}
