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

    KeyingOperator(
            OperatorContext<OUT> context,
            TypeInformation<K> keyType,
            KeySelector<FIRST, K> firstKey,
            @Nullable KeySelector<SECOND, K> secondKey,
            Operator<FIRST, OUT> inner) {
        super(context);
        keys = context.state().keyedStates(keyType);
        this.firstKey = firstKey;
        this.secondKey = secondKey;

        this.inner = inner;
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
        inner.watermark(time);
    }

    @Override
    protected void processIdle(boolean idle) throws Exception {
        inner.idle(idle);
    }

    @Override
    public void flush() throws Exception {
        inner.flush();
    }

    @Override
    public void prepareSnapshot(SnapshotRequest request) throws Exception {
        inner.prepareSnapshot(request);
    }

    @Override
    public void checkpointCompleted(long checkpointId) throws Exception {
        inner.checkpointCompleted(checkpointId);
    }

    @Override
    public boolean commits() {
        return inner.commits();
    }

    @Override
    public void finish() throws Exception {
        inner.finish();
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
