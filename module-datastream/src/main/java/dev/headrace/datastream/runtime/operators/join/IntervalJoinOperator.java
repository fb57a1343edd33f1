package dev.headrace.datastream.runtime.operators.join;

import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.KeptTime;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TwoInputOperator;
import dev.headrace.datastream.spi.plan.JoinSide;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;

/**
 * Joins each left record with the right ones of its key that are from {@code lower} to {@code upper} later. A record is
 * kept for as long as one that is not late could meet it, so results never depend on when the buffers are trimmed.
 */
public class IntervalJoinOperator<K, L, R, OUT> extends TwoInputOperator<L, R, OUT> {
    private static final long SHORTEST_TRIM_INTERVAL = 100;

    private final JoinSide<L, K> left;
    private final JoinSide<R, K> right;
    private final TypeSerializer<L> leftSerializer;
    private final TypeSerializer<R> rightSerializer;
    private final long lower;
    private final long upper;
    private final ProcessJoinFunction<L, R, OUT> function;
    private final Emitter<OUT> out;
    private final PairCall<L, R, OUT> call;
    private final KeyedStates<K> keys;
    private final Waiting<K, L> leftWaiting;
    private final Waiting<K, R> rightWaiting;
    private final long restoredWatermark;
    private long watermark;

    IntervalJoinOperator(
            OperatorContext<OUT> context,
            TypeInformation<K> keyType,
            JoinSide<L, K> left,
            JoinSide<R, K> right,
            long lower,
            long upper,
            ProcessJoinFunction<L, R, OUT> function) {
        super(context);
        this.left = left;
        this.right = right;
        this.lower = lower;
        this.upper = upper;
        this.function = context.manage(function);
        out = Emitter.of(context);
        leftSerializer = context.serializer(left.type());
        rightSerializer = context.serializer(right.type());
        call = new PairCall<>(function, out);
        keys = context.state().keyedStates(keyType);
        long slack = Math.max(SHORTEST_TRIM_INTERVAL, Times.plus(upper, -lower) / 2);
        leftWaiting = new Waiting<>(context.state(), "left records", keyType, left.type(), upper, slack);
        rightWaiting = new Waiting<>(context.state(), "right records", keyType, right.type(), -lower, slack);
        FormerBuffers.migrate(context.state(), keyType, leftWaiting, rightWaiting);
        restoredWatermark = KeptTime.keep(context, "watermark", () -> watermark).lowest();
        watermark = restoredWatermark;
    }

    @Override
    protected void process(L value, long timestamp) throws Exception {
        if (Times.require(timestamp) < watermark) {
            left.late().add(context, value, timestamp, watermark);
            return;
        }
        keys.setKey(KeyGroups.requireKey(left.key().getKey(value)));
        TimeSortedTable<K, R> others = rightWaiting.records;
        keys.seekIn(others);
        long to = Times.plus(timestamp, upper);
        for (boolean more = others.ceiling(Times.plus(timestamp, lower));
                more && others.time() <= to;
                more = others.next()) {
            join(value, timestamp, others.value(), others.time());
        }
        keep(leftWaiting.records, value, timestamp, to);
    }

    @Override
    protected void processSecond(R value, long timestamp) throws Exception {
        if (Times.require(timestamp) < watermark) {
            right.late().add(context, value, timestamp, watermark);
            return;
        }
        keys.setKey(KeyGroups.requireKey(right.key().getKey(value)));
        TimeSortedTable<K, L> others = leftWaiting.records;
        keys.seekIn(others);
        long to = Times.plus(timestamp, -lower);
        for (boolean more = others.ceiling(Times.plus(timestamp, -upper));
                more && others.time() <= to;
                more = others.next()) {
            join(others.value(), others.time(), value, timestamp);
        }
        keep(rightWaiting.records, value, timestamp, to);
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

    private <T> void keep(TimeSortedTable<K, T> records, T value, long timestamp, long lastPartner) {
        if (lastPartner >= watermark) {
            keys.seekIn(records);
            records.add(timestamp, value);
        }
    }

    @Override
    protected void processWatermark(long time) throws Exception {
        watermark = Math.max(time, restoredWatermark);
        // At the end of time, everything is about to go anyway.
        if (time != Long.MAX_VALUE) {
            leftWaiting.trim(watermark);
            rightWaiting.trim(watermark);
        }
        output.watermark(time);
    }
}
