package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.windowing.TimestampedValue;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps all the records in order of arrival: as they are, or, for an evictor, each in a {@link TimestampedValue}. */
public class ListFold<T> implements Fold<T, List<Object>, List<Object>> {
    private final TypeInformation<T> type;
    private final boolean timestamped;
    // Set if windows share mutable records, of which each result then has copies.
    private final @Nullable TypeSerializer<T> copier;

    ListFold(OperatorContext<?> context, TypeInformation<T> type, boolean timestamped, boolean shared) {
        this.type = type;
        this.timestamped = timestamped;
        TypeSerializer<T> serializer = context.serializer(type);
        copier = shared && !serializer.isImmutableType() ? serializer : null;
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
    public boolean sharesValues() {
        return copier != null;
    }

    @Override
    @SuppressWarnings("unchecked")
    public List<Object> result(List<Object> records) {
        if (copier == null) {
            return records;
        }
        List<Object> copies = new ArrayList<>(records.size());
        for (Object record : records) {
            copies.add(copier.copy((T) record));
        }
        return copies;
    }

    @Override
    public StateShape shape() {
        StateShape record = StateShape.of(type);
        return StateShape.of(Layouts.LIST, timestamped ? StateShape.of(new TimestampedLayout(), record) : record);
    }
}
