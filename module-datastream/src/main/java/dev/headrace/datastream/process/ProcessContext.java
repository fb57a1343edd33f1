package dev.headrace.datastream.process;

import dev.headrace.datastream.functions.OutputTag;

/** What the contexts of all process functions offer. */
public interface ProcessContext {
    /** The time of the current record or timer; {@code Long.MIN_VALUE} for a record that has none. */
    Long timestamp();

    /** Emits to a side output, with the timestamp that a main result would get. */
    <X> void output(OutputTag<X> tag, X value);
}
