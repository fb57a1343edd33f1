package dev.headrace.datastream.runtime.operators.join;

import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.runtime.clock.Times;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.Emitter;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.operators.TwoInputOperator;
import dev.headrace.datastream.runtime.operators.timer.KeptTime;
import dev.headrace.datastream.runtime.state.KeyGroups;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.KeyedStates;
import dev.headrace.datastream.runtime.state.StateShape;
import dev.headrace.datastream.runtime.state.TimeOrdered;
import dev.headrace.datastream.runtime.state.WakeUps;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left record with the right ones of its key that are from {@code lower} to {@code upper} later. A record is
 * kept for as long as one that is not late could meet it, so results never depend on when the buffers are trimmed.
 */
public final class IntervalJoinOperator<K, L, R, OUT> extends TwoInputOperator<L, R, OUT> implements LongSupplier {
    private static final long SHORTEST_TRIM_INTERVAL = 100;

    private final JoinSide<L, K> left;
    private final JoinSide<R, K> right;
    private final TypeSerializer<L> leftSerializer;
    private final TypeSerializer<R> rightSerializer;
    private final long lower;
    private final long upper;
    // Keys are trimmed at multiples of this, so that a key's records share a wake-up.
    private final long trimInterval;
    private final ProcessJoinFunction<L, R, OUT> function;
    private final Emitter<OUT> out;
    private final PairCall<L, R, OUT> call;
    private final KeyedStates<K> keys;
    private final KeyTable<K, JoinBuffers<L, R>> buffersByKey;
    private final WakeUps<JoinBuffers<L, R>> wakeUps;
    private final long restoredWatermark;
    private long watermark;

    IntervalJoinOperator(
            OperatorContext<OUT> context,
            TypeInformation<K> keyType,
            JoinSide<L, K> left,
            JoinSide<R, K> right,
            long lower,
            long upper,
            ProcessJoinFunction<L, R, OUT> function,
            Emitter<OUT> out) {
        super(context);
        this.left = left;
        this.right = right;
        this.lower = lower;
        this.upper = upper;
        this.function = context.manage(function);
        this.out = out;
        leftSerializer = context.serializer(left.type());
        rightSerializer = context.serializer(right.type());
        trimInterval = Math.max(SHORTEST_TRIM_INTERVAL, Times.plus(upper, -lower) / 2);
        call = new PairCall<>(function, out);
        keys = context.state().keyedStates(keyType);
        StateShape shape =
                StateShape.of(new JoinBuffersLayout(), StateShape.of(left.type()), StateShape.of(right.type()));
        buffersByKey = context.state().table("buffers", keyType, shape);
        wakeUps = context.state().wakeUps(buffersByKey);
        restoredWatermark = KeptTime.keep(context, "watermark", this).lowest();
        watermark = restoredWatermark;
    }

    /** The watermark, for a snapshot. */
    @Override
    public long getAsLong() {
        return watermark;
    }

    /** Both bounds are inclusive, and above {@code Long.MIN_VALUE}. */
    public static <K, L, R, OUT> Recipe<Operator<L, OUT>> recipe(
            TypeInformation<K> keyType,
            JoinSide<L, K> left,
            JoinSide<R, K> right,
            long lower,
            long upper,
            ProcessJoinFunction<L, R, OUT> function) {
        return Recipe.of(IntervalJoinOperator.class, keyType, left, right, lower, upper, function, Emitter.recipe());
    }

    @Override
    public void collect(L value, long timestamp) {
        try {
            if (Times.require(timestamp) < watermark) {
                left.late().add(context, value, timestamp, watermark);
                return;
            }
            JoinBuffers<L, R> buffers = buffersOf(left.key().getKey(value));
            TimeOrdered<R> others = buffers.right;
            long from = Times.plus(timestamp, lower);
            long to = Times.plus(timestamp, upper);
            for (int i = others.firstAtOrAfter(from); i < others.size() && others.time(i) <= to; i++) {
                join(value, timestamp, others.value(i), others.time(i));
            }
            keep(buffers, buffers.left, value, timestamp, to);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void collectSecond(R value, long timestamp) {
        try {
            if (Times.require(timestamp) < watermark) {
                right.late().add(context, value, timestamp, watermark);
                return;
            }
            JoinBuffers<L, R> buffers = buffersOf(right.key().getKey(value));
            TimeOrdered<L> others = buffers.left;
            long from = Times.plus(timestamp, -upper);
            long to = Times.plus(timestamp, -lower);
            for (int i = others.firstAtOrAfter(from); i < others.size() && others.time(i) <= to; i++) {
                join(others.value(i), others.time(i), value, timestamp);
            }
            keep(buffers, buffers.right, value, timestamp, to);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    private JoinBuffers<L, R> buffersOf(K key) {
        if (key instanceof Long number) {
            keys.setLongKey(number);
        } else {
            keys.setKey(KeyGroups.requireKey(key));
        }
        JoinBuffers<L, R> buffers = keys.seekIn(buffersByKey);
        return buffers == null ? new JoinBuffers<>() : buffers;
    }

    // Both records may be in further pairs, whatever the function does with them.
    private void join(L leftValue, long leftTime, R rightValue, long rightTime) throws Exception {
        call.leftTime = leftTime;
        call.rightTime = rightTime;
        function.processElement(
                leftSerializer.copy(leftValue),
                rightSerializer.copy(rightValue),
                call.context,
                out.at(Math.max(leftTime, rightTime)));
    }

    private <T> void keep(JoinBuffers<L, R> buffers, TimeOrdered<T> side, T value, long timestamp, long lastPartner) {
        if (lastPartner >= watermark) {
            side.insert(side.firstAfter(timestamp), timestamp, value);
            if (Times.plus(lastPartner, trimInterval) < buffers.wakeTime) {
                wakeAfter(lastPartner, buffers);
            } else {
                buffersByKey.set(buffers);
            }
        }
    }

    private void wakeAfter(long time, JoinBuffers<L, R> buffers) {
        buffers.wakeTime = Times.plus(time, trimInterval - Math.floorMod(time, trimInterval));
        buffersByKey.set(buffers);
        wakeUps.add(buffers.wakeTime);
    }

    @Override
    public void watermark(long time) {
        watermark = Math.max(time, restoredWatermark);
        try {
            // At the end of time, everything is about to go anyway.
            while (time != Long.MAX_VALUE && wakeUps.isDue(time)) {
                trim(wakeUps.takeEarliest());
            }
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
        output.watermark(time);
    }

    /** Trims a key's buffers, unless an earlier wake-up has done so. */
    @OutOfLine
    private void trim(@Nullable JoinBuffers<L, R> buffers) {
        if (buffers == null || buffers.wakeTime > watermark) {
            return;
        }
        long next = Math.min(trimSide(buffers.left, upper), trimSide(buffers.right, -lower));
        if (buffers.left.size() + buffers.right.size() == 0) {
            buffersByKey.set(null);
        } else {
            wakeAfter(next, buffers);
        }
    }

    /** Returns the time of the last partner of the oldest record that is left. */
    private long trimSide(TimeOrdered<?> side, long reach) {
        int expired = 0;
        while (expired < side.size() && Times.plus(side.time(expired), reach) < watermark) {
            expired++;
        }
        side.remove(0, expired);
        return side.size() == 0 ? Long.MAX_VALUE : Times.plus(side.time(0), reach);
    }
}
