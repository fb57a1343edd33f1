package dev.headrace.datastream.connector;

/** Steps through a {@link NumberRange}; a subclass says which record a number stands for. */
abstract class RangeReader<T> implements SplitReader<T> {
    private final long last;
    private boolean started;
    long number;

    RangeReader(NumberRange range) {
        number = range.first() - 1;
        last = range.last();
    }

    final boolean isAtEnd() {
        // Before the start, the number equals the last only for the range of all longs, where it has wrapped round.
        return number == last && started;
    }

    @Override
    public boolean advance() {
        if (isAtEnd()) {
            return false;
        }
        started = true;
        number++;
        return true;
    }
}
