package dev.headrace.datastream.connector;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The numbers from {@code first} to {@code last}, both included, as a split. It is empty if last is before first. */
public record NumberRange(long first, long last) implements Serializable {
    /** How many numbers there are, up to {@code Long.MAX_VALUE}. */
    public long size() {
        long size = last - first + 1;
        return last < first ? 0 : size > 0 ? size : Long.MAX_VALUE;
    }

    /** At most {@code parts} contiguous ranges, none empty, of which the first ones take the remainder. */
    public List<NumberRange> divide(int parts) {
        // All of the longs are one more than a long can count.
        BigInteger[] shareAndRest = BigInteger.valueOf(last)
                .subtract(BigInteger.valueOf(first))
                .add(BigInteger.ONE)
                .max(BigInteger.ZERO)
                .divideAndRemainder(BigInteger.valueOf(parts));
        int count = shareAndRest[0].signum() > 0 ? parts : shareAndRest[1].intValue();
        List<NumberRange> ranges = new ArrayList<>();
        long start = first;
        for (int i = 0; i < count; i++) {
            long end = start + shareAndRest[0].longValue() - (i < shareAndRest[1].intValue() ? 0 : 1);
            ranges.add(new NumberRange(start, end));
            start = end + 1;
        }
        return ranges;
    }
}
