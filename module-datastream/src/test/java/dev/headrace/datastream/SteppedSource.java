package dev.headrace.datastream;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.NumberRange;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The numbers from 0, in a fixed number of splits. A split gives at most {@code step} records between two snapshots, so a
 * job cannot outrun its checkpoints, however fast the machine is.
 */
record SteppedSource(long count, int splits, long step) implements Source<Long, NumberRange> {

    /** Each number is its own timestamp. */
    DataStream<Long> in(StreamExecutionEnvironment env) {
        return env.fromSource(
                this,
                WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((n, none) -> n),
                "numbers");
    }

    @Override
    public TypeInformation<Long> getProducedType() {
        return Types.LONG;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public List<NumberRange> listSplits(int parallelism) {
        return new NumberRange(0, count - 1).divide(splits);
    }

    @Override
    public SplitReader<Long> open(NumberRange split) {
        return new ResumableReader<Long, NumberRange>() {
            private long next = split.first();
            private long allowed = step;
            private CompletableFuture<Void> snapshot = new CompletableFuture<>();

            @Override
            public boolean advance() {
                return next <= split.last() && allowed > 0;
            }

            @Override
            public Long current() {
                allowed--;
                return next++;
            }

            @Override
            public CompletableFuture<?> whenAvailable() {
                return next > split.last() ? null : snapshot;
            }

            @Override
            public NumberRange remainder() {
                allowed = step;
                snapshot.complete(null);
                snapshot = new CompletableFuture<>();
                return new NumberRange(next, split.last());
            }
        };
    }
}
