package dev.headrace.datastream;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.plan.FoldPlan;
import dev.headrace.datastream.spi.plan.JoinSide;
import dev.headrace.datastream.spi.plan.Key;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.windowing.GlobalWindow;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.time.Duration;

/** A stream whose next operator sees all the records of a key in one subtask, and keeps its state by key. */
public final class KeyedStream<T, K> extends DataStream<T> implements FieldAggregations<T> {
    private final KeySelector<T, K> keySelector;
    private final TypeInformation<K> keyType;

    KeyedStream(
            DataStream<T> stream, KeySelector<T, K> keySelector, TypeInformation<K> keyType, Partitioning.Kind kind) {
        super(
                stream.environment,
                stream.partitionedBy(new Partitioning.ByKey<>(new Key<>(keySelector, keyType), kind)));
        this.keySelector = keySelector;
        this.keyType = keyType;
        // An unusable key type is refused here, where the stack trace points at the keyBy.
        keyType.createKeyEquivalence();
    }

    public KeySelector<T, K> getKeySelector() {
        return keySelector;
    }

    public TypeInformation<K> getKeyType() {
        return keyType;
    }

    @Override
    public TypeInformation<T> getInputType() {
        return getType();
    }

    public <R> SingleOutputStreamOperator<R> process(KeyedProcessFunction<K, T, R> function) {
        return process(
                function, TypeExtractor.getOutputType(function, KeyedProcessFunction.class, 2, keyType, getType()));
    }

    public <R> SingleOutputStreamOperator<R> process(KeyedProcessFunction<K, T, R> function, TypeInformation<R> type) {
        return transform("Keyed Process", type, withKey(new OperatorPlan.KeyedProcess<>(function, keyType)));
    }

    /** Emits, for each record, the reduction of its key's records so far. */
    public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> function) {
        return rolling("Keyed Reduce", new FoldPlan.Reduce<>(function, getType()));
    }

    public <W extends Window> WindowedStream<T, K, W> window(WindowAssigner<? super T, W> assigner) {
        return new WindowedStream<>(new Windowing<>(this, assigner, true));
    }

    /** A window for every {@code size} records of a key. One that is not full when the input ends does not fire. */
    public WindowedStream<T, K, GlobalWindow> countWindow(long size) {
        return new WindowedStream<>(new Windowing<>(this, GlobalWindows.create(), true).everyCount(size));
    }

    /** After every {@code slide} records of a key, a window of its last {@code size}, or as many as there have been. */
    public WindowedStream<T, K, GlobalWindow> countWindow(long size, long slide) {
        return new WindowedStream<>(new Windowing<>(this, GlobalWindows.create(), true).lastCount(size, slide));
    }

    /** Pairs each record with those of the other stream that have its key and are near it in event time. */
    public <R> IntervalJoin<T, R, K> intervalJoin(KeyedStream<R, K> other) {
        requireSameEnvironment(other);
        requireKeyType(other.keyType);
        return new IntervalJoin<>(this, other);
    }

    SingleOutputStreamOperator<T> rolling(String name, FoldPlan<T, T> fold) {
        OperatorPlan<T, T> operator = new OperatorPlan.RollingFold<>(key(), fold);
        return transform(name, getType(), fold.mayUseKeyedState() ? withKey(operator) : operator);
    }

    @Override
    <R> OperatorPlan<T, R> withKey(OperatorPlan<T, R> operator) {
        return new OperatorPlan.WithKey<>(key(), null, operator);
    }

    /** The same for two inputs, whose keys are of one type. */
    @SuppressWarnings("unchecked")
    <R> OperatorPlan<T, R> withKeysOf(KeyedStream<?, ?> second, OperatorPlan<T, R> operator) {
        return new OperatorPlan.WithKey<>(key(), (KeySelector<?, K>) second.keySelector, operator);
    }

    Key<T, K> key() {
        return new Key<>(keySelector, keyType);
    }

    @Override
    TypeInformation<?> keyTypeIfAny() {
        return keyType;
    }

    void requireKeyType(TypeInformation<?> other) {
        if (!keyType.equals(other)) {
            throw new InvalidProgramException("The keys of the two streams would never meet: one is " + keyType
                    + " and the other " + other + ". Give them one type; if erasure removed it, pass it to keyBy.");
        }
    }

    /** An interval join that still needs its interval. */
    public static final class IntervalJoin<L, R, K> {
        private final KeyedStream<L, K> left;
        private final KeyedStream<R, K> right;

        private IntervalJoin(KeyedStream<L, K> left, KeyedStream<R, K> right) {
            this.left = left;
            this.right = right;
        }

        /** Event time is the only choice. */
        public IntervalJoin<L, R, K> inEventTime() {
            return this;
        }

        /** A pair joins if the right timestamp less the left one is within the bounds, both included. */
        public IntervalJoined<L, R, K> between(Duration lowerBound, Duration upperBound) {
            if (lowerBound.compareTo(upperBound) > 0) {
                throw new IllegalArgumentException("The lower bound of an interval join, " + lowerBound
                        + ", is above the upper, " + upperBound + ".");
            }
            return new IntervalJoined<>(left, right, lowerBound.toMillis(), upperBound.toMillis());
        }
    }

    /** An interval join that still needs its function. A record is late if its timestamp is below the watermark. */
    public static final class IntervalJoined<L, R, K> {
        private final KeyedStream<L, K> left;
        private final KeyedStream<R, K> right;
        private final long lowerBound;
        private final long upperBound;
        private boolean lowerExclusive;
        private boolean upperExclusive;
        private LateRecords<L> leftLate = new LateRecords<>(null);
        private LateRecords<R> rightLate = new LateRecords<>(null);

        private IntervalJoined(KeyedStream<L, K> left, KeyedStream<R, K> right, long lowerBound, long upperBound) {
            this.left = left;
            this.right = right;
            // The operator negates the bounds.
            this.lowerBound = Math.max(lowerBound, -Long.MAX_VALUE);
            this.upperBound = Math.max(upperBound, 1 - Long.MAX_VALUE);
        }

        public IntervalJoined<L, R, K> lowerBoundExclusive() {
            lowerExclusive = true;
            return this;
        }

        public IntervalJoined<L, R, K> upperBoundExclusive() {
            upperExclusive = true;
            return this;
        }

        public IntervalJoined<L, R, K> sideOutputLeftLateData(OutputTag<L> tag) {
            leftLate = new LateRecords<>(requireNonNull(tag, "tag"));
            return this;
        }

        public IntervalJoined<L, R, K> sideOutputRightLateData(OutputTag<R> tag) {
            rightLate = new LateRecords<>(requireNonNull(tag, "tag"));
            return this;
        }

        public <OUT> SingleOutputStreamOperator<OUT> process(ProcessJoinFunction<L, R, OUT> function) {
            return process(
                    function,
                    TypeExtractor.getOutputType(
                            function, ProcessJoinFunction.class, 2, left.getType(), right.getType()));
        }

        public <OUT> SingleOutputStreamOperator<OUT> process(
                ProcessJoinFunction<L, R, OUT> function, TypeInformation<OUT> type) {
            return left.transformWith(
                    right,
                    "Interval Join",
                    type,
                    new OperatorPlan.IntervalJoin<>(
                            left.keyType,
                            new JoinSide<>(left.keySelector, left.getType(), leftLate),
                            new JoinSide<>(right.keySelector, right.getType(), rightLate),
                            Times.plus(lowerBound, lowerExclusive ? 1 : 0),
                            upperBound - (upperExclusive ? 1 : 0),
                            function));
        }
    }
}
