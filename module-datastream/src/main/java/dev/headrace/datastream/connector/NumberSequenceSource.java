package dev.headrace.datastream.connector;

import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.List;

/** The numbers from one to another, both included. Each subtask gets one contiguous range. */
public final class NumberSequenceSource implements Source<Long, NumberRange> {
    private static final long serialVersionUID = 1L;

    private final NumberRange numbers;

    public NumberSequenceSource(long from, long to) {
        if (from > to) {
            throw new IllegalArgumentException("A sequence cannot start at " + from + ", after its end, " + to + ".");
        }
        numbers = new NumberRange(from, to);
    }

    public long getFrom() {
        return numbers.first();
    }

    public long getTo() {
        return numbers.last();
    }

    @Override
    public TypeInformation<Long> getProducedType() {
        return Types.LONG;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    /** A subtask has several ranges only after rescaling, and one that is endless in practice must not starve the rest. */
    @Override
    public boolean readsSplitsInTurn() {
        return false;
    }

    @Override
    public List<NumberRange> listSplits(int parallelism) {
        return numbers.divide(parallelism);
    }

    @Override
    public long sizeOf(NumberRange split) {
        return numbers.size() == Long.MAX_VALUE ? -1 : split.size();
    }

    @Override
    public SplitReader<Long> open(NumberRange split) {
        return new RangeReader<>(split) {
            @Override
            public Long current() {
                return number;
            }
        };
    }
}
