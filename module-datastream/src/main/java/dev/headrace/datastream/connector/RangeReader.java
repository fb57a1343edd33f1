package dev.headrace.datastream.connector;

/** Steps through a {@link NumberRange}; a subclass says which record a number stands for. */
abstract class RangeReader<T> implements ResumableReader<T, NumberRange> {
    private final long size;
    private final long last;
    private boolean started;
    long number;

    RangeReader(NumberRange range) {
        size = range.size();
        last = range.last();
        started = range.first() > last;
        number = started ? last : range.first() - 1;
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

    @Override
    public NumberRange remainder() {
        return isAtEnd() ? new NumberRange(1, 0) : new NumberRange(number + 1, last);
    }

    @Override
    public double fractionRead() {
        return 1 - (double) (last - number) / size;
    }
}
