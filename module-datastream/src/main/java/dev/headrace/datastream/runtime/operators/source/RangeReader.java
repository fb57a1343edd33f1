package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.SplitReader;

/** Steps through a {@link Range}; a subclass says which record a number stands for. */
abstract class RangeReader<T> implements SplitReader<T> {
    private final long last;
    private boolean started;
    protected long number;

    RangeReader(Range range) {
        number = range.first() - 1;
        last = range.last();
    }

    @Override
    public final boolean advance() {
        // Before the start, the number equals the last only for the range of all longs, where it has wrapped round.
        if (number == last && started) {
            return false;
        }
        started = true;
        number++;
        return true;
    }
}
