package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.state.StateShape;
import dev.headrace.datastream.windowing.TimestampedValue;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps all the records in order of arrival: as they are, or, for an evictor, each in a {@link TimestampedValue}. */
public final class ListFold<T> implements Fold<T, List<Object>, List<Object>> {
    private final TypeInformation<T> type;
    private final boolean timestamped;

    @SuppressWarnings("UnusedVariable") // Every template takes a context.
    ListFold(OperatorContext<?> context, TypeInformation<T> type, boolean timestamped) {
        this.type = type;
        this.timestamped = timestamped;
    }

    public static <T> FoldPlan<T, List<T>> plan(TypeInformation<T> type) {
        return new FoldPlan<>(Recipe.of(ListFold.class, type, false), false, false);
    }

    public static <T> Recipe<Fold<T, ?, List<TimestampedValue<T>>>> withTimestamps(TypeInformation<T> type) {
        return Recipe.of(ListFold.class, type, true);
    }

    @Override
    public List<Object> add(@Nullable List<Object> records, T value) {
        return add(records, value, TimestampAssigner.NO_TIMESTAMP);
    }

    @Override
    public List<Object> add(@Nullable List<Object> records, T value, long timestamp) {
        List<Object> list = records == null ? new ArrayList<>(4) : records;
        list.add(timestamped ? new TimestampedValue<>(value, timestamp) : value);
        return list;
    }

    @Override
    public List<Object> merge(List<Object> first, List<Object> second) {
        first.addAll(second);
        return first;
    }

    @Override
    public List<Object> copy(List<Object> records) {
        throw new UnsupportedOperationException("Only mergeable folds are copied.");
    }

    @Override
    public List<Object> empty() {
        return new ArrayList<>();
    }

    @Override
    public boolean isEmptied(List<Object> records) {
        return records.isEmpty();
    }

    @Override
    public List<Object> result(List<Object> records) {
        return records;
    }

    @Override
    public StateShape shape() {
        StateShape record = StateShape.of(type);
        return StateShape.of(List.class, timestamped ? StateShape.of(TimestampedValue.class, record) : record);
    }
}
