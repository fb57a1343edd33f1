package dev.headrace.datastream.connector;

import static java.util.Objects.requireNonNull;

import dev.headrace.types.TypeInformation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The records that a function makes of the indexes from 0 to {@code count - 1}. Each subtask gets one contiguous range
 * of them. With {@code Long.MAX_VALUE} as the count it is endless in practice.
 */
public final class DataGeneratorSource<T> implements Source<T, NumberRange> {
    private static final long serialVersionUID = 1L;

    private final GeneratorFunction<Long, T> generator;
    private final long count;
    private final RateLimiterStrategy rate;
    private final TypeInformation<T> type;
    private transient @Nullable RateLimiter limiter;

    public DataGeneratorSource(GeneratorFunction<Long, T> generator, long count, TypeInformation<T> type) {
        this(generator, count, RateLimiterStrategy.noOp(), type);
    }

    public DataGeneratorSource(
            GeneratorFunction<Long, T> generator, long count, RateLimiterStrategy rate, TypeInformation<T> type) {
        if (count < 0) {
            throw new IllegalArgumentException("The number of records must not be negative: " + count + ".");
        }
        this.generator = requireNonNull(generator, "generator");
        this.count = count;
        this.rate = requireNonNull(rate, "rate");
        this.type = requireNonNull(type, "type");
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type;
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
        return new NumberRange(0, count - 1).divide(parallelism);
    }

    @Override
    public void setUp(SourceReaderContext context) throws Exception {
        limiter = rate.createRateLimiter(context.currentParallelism());
        generator.open(context);
    }

    @Override
    public long sizeOf(NumberRange split) {
        return count == Long.MAX_VALUE ? -1 : split.size();
    }

    @Override
    public SplitReader<T> open(NumberRange split) {
        RateLimiter permits = requireNonNull(limiter);
        return new RangeReader<>(split) {
            private @Nullable CompletableFuture<Void> awaited;

            @Override
            public boolean advance() {
                if (isAtEnd()) {
                    return false;
                }
                CompletableFuture<Void> permit =
                        awaited != null ? awaited : permits.acquire().toCompletableFuture();
                if (!permit.isDone() || permit.isCompletedExceptionally()) {
                    awaited = permit;
                    return false;
                }
                awaited = null;
                return super.advance();
            }

            @Override
            public T current() throws Exception {
                return generator.map(number);
            }

            @Override
            public @Nullable CompletableFuture<?> whenAvailable() {
                return awaited;
            }
        };
    }

    @Override
    public void tearDown() throws Exception {
        generator.close();
    }
}
