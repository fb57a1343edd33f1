package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.accumulators.Accumulator;
import dev.headrace.datastream.accumulators.DoubleCounter;
import dev.headrace.datastream.accumulators.DoubleMaximum;
import dev.headrace.datastream.accumulators.DoubleMinimum;
import dev.headrace.datastream.accumulators.IntCounter;
import dev.headrace.datastream.accumulators.IntMaximum;
import dev.headrace.datastream.accumulators.IntMinimum;
import dev.headrace.datastream.accumulators.LongCounter;
import dev.headrace.datastream.accumulators.LongMaximum;
import dev.headrace.datastream.accumulators.LongMinimum;
import org.junit.jupiter.api.Test;

class AccumulatorsTest {
    @Test
    void numbersAreAddedClonedMergedAndReset() {
        check(new IntCounter(2), -5, -1, 0);
        check(new IntMinimum(2), -5, -5, Integer.MAX_VALUE);
        check(new IntMaximum(2), -5, 2, Integer.MIN_VALUE);
        check(new LongCounter(2), -5L, -1L, 0L);
        check(new LongMinimum(2), -5L, -5L, Long.MAX_VALUE);
        check(new LongMaximum(2), -5L, 2L, Long.MIN_VALUE);
        check(new DoubleCounter(2), -5.0, -1.0, 0.0);
        check(new DoubleMinimum(2), -5.0, -5.0, Double.POSITIVE_INFINITY);
        check(new DoubleMaximum(2), -5.0, 2.0, Double.NEGATIVE_INFINITY);
    }

    private static <T extends Number> void check(Accumulator<T, T> total, T added, T merged, T empty) {
        Accumulator<T, T> part = total.clone();
        part.add(added);
        total.merge(part);
        part.resetLocal();
        assertThat(total.getLocalValue()).isEqualTo(merged);
        assertThat(part.getLocalValue()).isEqualTo(empty);
    }
}
