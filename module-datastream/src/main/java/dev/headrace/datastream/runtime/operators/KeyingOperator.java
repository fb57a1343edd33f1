package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.operator.TwoInputOperator;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.types.TypeInformation;

/** Makes each record's key current, and passes the record to an operator whose function may then use keyed state. */
public final class KeyingOperator<K, FIRST, SECOND, OUT> extends TwoInputOperator<FIRST, SECOND, OUT> {
    private final KeyedStates<K> keys;
    private final KeySelector<FIRST, K> firstKey;
    private final KeySelector<SECOND, K> secondKey;
    private final boolean secondIsKeyed;
    private final Operator<FIRST, OUT> inner;

    KeyingOperator(
            OperatorContext<OUT> context,
            TypeInformation<K> keyType,
            KeySelector<FIRST, K> firstKey,
            KeySelector<SECOND, K> secondKey,
            boolean secondIsKeyed,
            Operator<FIRST, OUT> inner) {
        super(context);
        keys = context.state().keyedStates(keyType);
        this.firstKey = firstKey;
        this.secondKey = secondKey;
        this.secondIsKeyed = secondIsKeyed;
        this.inner = inner;
    }

    /** A second input, if the operator has one, has no keys. */
    public static <K, IN, OUT> Recipe<Operator<IN, OUT>> recipe(
            TypeInformation<K> keyType, KeySelector<IN, K> key, Recipe<Operator<IN, OUT>> inner) {
        return Recipe.of(KeyingOperator.class, keyType, key, key, false, inner);
    }

    public static <K, IN, OUT> Recipe<Operator<IN, OUT>> recipe(
            TypeInformation<K> keyType,
            KeySelector<IN, K> firstKey,
            KeySelector<?, K> secondKey,
            Recipe<Operator<IN, OUT>> inner) {
        return Recipe.of(KeyingOperator.class, keyType, firstKey, secondKey, true, inner);
    }

    @Override
    public void collect(FIRST value, long timestamp) {
        try {
            select(firstKey.getKey(value));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
        inner.collect(value, timestamp);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void collectSecond(SECOND value, long timestamp) {
        try {
            if (secondIsKeyed) {
                select(secondKey.getKey(value));
            } else {
                keys.clearKey();
            }
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
        ((TwoInputOperator<FIRST, SECOND, OUT>) inner).collectSecond(value, timestamp);
    }

    private void select(K key) {
        if (key instanceof Long number) {
            keys.setLongKey(number);
        } else {
            keys.setKey(KeyGroups.requireKey(key));
        }
    }

    @Override
    public void open() throws Exception {
        inner.open();
    }

    @Override
    public void watermark(long time) {
        inner.watermark(time);
    }

    @Override
    public void idle(boolean idle) {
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
