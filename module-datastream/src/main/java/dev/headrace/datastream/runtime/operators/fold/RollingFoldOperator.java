package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.core.Nulls;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.state.KeyGroups;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.types.TypeInformation;

/** Emits a key's aggregate after each of its records. */
public final class RollingFoldOperator<K, T, ACC> extends Operator<T, T> {
    private final KeySelector<T, K> keySelector;
    private final Fold<T, ACC, T> fold;
    private final KeyTable<K, ACC> accumulators;

    RollingFoldOperator(
            OperatorContext<T> context,
            KeySelector<T, K> keySelector,
            TypeInformation<K> keyType,
            Fold<T, ACC, T> fold) {
        super(context);
        this.keySelector = keySelector;
        this.fold = fold;
        accumulators = context.state().table("aggregates", keyType, fold.shape());
    }

    public static <K, T> Recipe<Operator<T, T>> recipe(
            KeySelector<T, K> keySelector, TypeInformation<K> keyType, Recipe<Fold<T, ?, T>> fold) {
        return Recipe.of(RollingFoldOperator.class, keySelector, keyType, fold);
    }

    @Override
    public void collect(T value, long timestamp) {
        try {
            K key = KeyGroups.requireKey(keySelector.getKey(value));
            ACC sofar = key instanceof Long number ? accumulators.seekLong(number) : accumulators.seek(key);
            ACC accumulator = fold.add(sofar, value);
            accumulators.set(accumulator);
            output.collect(accumulator == null ? Nulls.asRecord(null) : fold.result(accumulator), timestamp);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }
}
