package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.support.Nulls;
import dev.headrace.types.TypeInformation;

/** Emits a key's aggregate after each of its records, or, in batch mode, after its last. */
public class RollingFoldOperator<K, T, ACC> extends Operator<T, T> implements KeyTable.Visitor<K, ACC> {
    private final KeySelector<T, K> keySelector;
    private final Fold<T, ACC, T> fold;
    private final KeyTable<K, ACC> accumulators;
    private final boolean finalOnly;

    RollingFoldOperator(
            OperatorContext<T> context,
            KeySelector<T, K> keySelector,
            TypeInformation<K> keyType,
            Fold<T, ACC, T> fold) {
        super(context);
        this.keySelector = keySelector;
        this.fold = fold;
        finalOnly = context.config().isBatch();
        accumulators = context.state().table("aggregates", keyType, fold.shape());
    }

    @Override
    protected void process(T value, long timestamp) throws Exception {
        K key = KeyGroups.requireKey(keySelector.getKey(value));
        ACC sofar = accumulators.seek(key);
        ACC accumulator = fold.add(sofar, value);
        accumulators.set(accumulator);
        if (finalOnly) {
            return;
        }
        if (accumulator == null) {
            output.collect(Nulls.asRecord(null), timestamp);
        } else {
            fold.emit(accumulator, output, timestamp);
        }
    }

    @Override
    protected void processWatermark(long time) throws Exception {
        if (finalOnly && time == Long.MAX_VALUE) {
            accumulators.forEach(this);
        }
        output.watermark(time);
    }

    /** As on Flink, a final value carries the end of time. */
    @Override
    public void visit(K key, ACC accumulator) throws Exception {
        output.collect(fold.result(accumulator), Long.MAX_VALUE);
    }
}
