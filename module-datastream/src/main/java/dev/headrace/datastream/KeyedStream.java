package dev.headrace.datastream;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.operators.fold.ReduceFold;
import dev.headrace.datastream.runtime.operators.fold.RollingFoldOperator;
import dev.headrace.datastream.runtime.operators.fold.SumFold;
import dev.headrace.datastream.runtime.routing.Partitioning;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.TypeInformation;

/** A stream whose next operator sees all the records of a key in one subtask, and keeps its state by key. */
public final class KeyedStream<T, K> extends DataStream<T> {
    private final KeySelector<T, K> keySelector;
    private final TypeInformation<K> keyType;

    KeyedStream(DataStream<T> stream, KeySelector<T, K> keySelector, TypeInformation<K> keyType) {
        super(stream.environment, stream.partitionedBy(Partitioning.byKey(keySelector, keyType)));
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

    /** Emits, for each record, the reduction of its key's records so far. */
    public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> function) {
        return rolling("Keyed Reduce", ReduceFold.recipe(function));
    }

    /** As {@link #sum(String)}, for a tuple's or record's field by position, or for position 0 of a plain number. */
    public SingleOutputStreamOperator<T> sum(int position) {
        return sum(FieldPaths.at(getType(), position));
    }

    /** Emits, for each record, its key's first record with the field, such as {@code "order.amount"}, summed so far. */
    public SingleOutputStreamOperator<T> sum(String field) {
        SingleOutputStreamOperator<T> sums = rolling("Keyed Sum", SumFold.recipe(getType(), field));
        sums.step.markRecordsFresh();
        return sums;
    }

    public <W extends Window> WindowedStream<T, K, W> window(WindowAssigner<? super T, W> assigner) {
        return new WindowedStream<>(this, assigner);
    }

    private SingleOutputStreamOperator<T> rolling(String name, Recipe<Fold<T, ?, T>> fold) {
        return transform(name, getType(), RollingFoldOperator.recipe(keySelector, keyType, fold));
    }
}
