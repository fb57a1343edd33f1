package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.operator.TwoInputOperator;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/** Makes each record's key current, and passes the record to an operator whose function may then use keyed state. */
public class KeyingOperator<K, FIRST, SECOND, OUT> extends TwoInputOperator<FIRST, SECOND, OUT> {
    private final KeyedStates<K> keys;
    private final KeySelector<FIRST, K> firstKey;
    private final @Nullable KeySelector<SECOND, K> secondKey;
    private final Operator<FIRST, OUT> inner;
    // A function sees the last record's key between records, as on Flink. A custom operator sees none.
    private final boolean custom;

    KeyingOperator(
            OperatorContext<OUT> context,
            TypeInformation<K> keyType,
            KeySelector<FIRST, K> firstKey,
            @Nullable KeySelector<SECOND, K> secondKey,
            Operator<FIRST, OUT> inner,
            boolean custom) {
        super(context);
        keys = context.state().keyedStates(keyType);
        this.firstKey = firstKey;
        this.secondKey = secondKey;

        this.inner = inner;
        this.custom = custom;
    }

    private Operator<FIRST, OUT> betweenRecords() {
        if (custom) {
            keys.clearKey();
        }
        return inner;
    }

    @Override
    protected void process(FIRST value, long timestamp) throws Exception {
        keys.setKey(KeyGroups.requireKey(firstKey.getKey(value)));
        inner.collect(value, timestamp);
    }

    @Override
    @SuppressWarnings("unchecked")
    protected void processSecond(SECOND value, long timestamp) throws Exception {
        if (secondKey != null) {
            keys.setKey(KeyGroups.requireKey(secondKey.getKey(value)));
        } else {
            keys.clearKey();
        }
        ((TwoInputOperator<FIRST, SECOND, OUT>) inner).collectSecond(value, timestamp);
    }

    @Override
    public void open() throws Exception {
        inner.open();
    }

    @Override
    protected void processWatermark(long time) throws Exception {
        betweenRecords().watermark(time);
    }

    @Override
    protected void processIdle(boolean idle) throws Exception {
        betweenRecords().idle(idle);
    }

    @Override
    public void flush() throws Exception {
        betweenRecords().flush();
    }

    @Override
    public void prepareSnapshot(SnapshotRequest request) throws Exception {
        betweenRecords().prepareSnapshot(request);
    }

    @Override
    public void checkpointCompleted(long checkpointId) throws Exception {
        betweenRecords().checkpointCompleted(checkpointId);
    }

    @Override
    public boolean commits() {
        return inner.commits();
    }

    @Override
    public void finish() throws Exception {
        betweenRecords().finish();
    }

    @Override
    public void close() throws Exception {
        inner.close();
    }

    @Override
    public void describe(Vitals vitals) {
        inner.describe(vitals);
    }
}
