package dev.headrace.datastream.spi.host;

import dev.headrace.datastream.accumulators.Accumulator;
import java.util.Map;

/** What the operators of one subtask have counted. The accumulators are copies, which no operator changes. */
public record ChainTotals(Map<String, Accumulator<?, ?>> accumulators, long lateRecords, long deadLetters) {
    public boolean isEmpty() {
        return accumulators.isEmpty() && lateRecords == 0 && deadLetters == 0;
    }
}
