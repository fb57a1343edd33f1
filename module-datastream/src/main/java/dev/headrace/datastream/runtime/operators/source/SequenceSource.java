package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.runtime.core.Shared;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.List;

/** The numbers of a range, one contiguous part for each subtask. */
public record SequenceSource(Range numbers) implements Source<Long, Range>, Shared {
    @Override
    public TypeInformation<Long> getProducedType() {
        return Types.LONG;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public List<Range> listSplits(int parallelism) {
        return numbers.divide(parallelism);
    }

    @Override
    public SplitReader<Long> open(Range split) {
        return new RangeReader<>(split) {
            @Override
            public Long current() {
                return number;
            }
        };
    }
}
