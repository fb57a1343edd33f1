package dev.headrace.datastream.runtime.operators.source;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The numbers from {@code first} to {@code last}, both included. */
public record Range(long first, long last) implements Serializable {
    /** At most {@code parts} contiguous ranges, of which the first ones take the remainder. */
    List<Range> divide(int parts) {
        // All of the longs are one more than a long can count.
        BigInteger[] shareAndRest = BigInteger.valueOf(last)
                .subtract(BigInteger.valueOf(first))
                .add(BigInteger.ONE)
                .divideAndRemainder(BigInteger.valueOf(parts));
        int count = shareAndRest[0].signum() > 0 ? parts : shareAndRest[1].intValue();
        List<Range> ranges = new ArrayList<>();
        long start = first;
        for (int i = 0; i < count; i++) {
            long end = start + shareAndRest[0].longValue() - (i < shareAndRest[1].intValue() ? 0 : 1);
            ranges.add(new Range(start, end));
            start = end + 1;
        }
        return ranges;
    }
}
