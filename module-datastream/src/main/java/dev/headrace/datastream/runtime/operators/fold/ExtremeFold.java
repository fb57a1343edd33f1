package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.plan.FoldPlan.Pick;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** The least or greatest value of one field, by its {@code compareTo}. Each result is a new object. */
public class ExtremeFold<T> implements Fold<T, Extreme<T>, T> {
    private final TypeInformation<T> type;
    private final String path;
    private final FieldAccessor<T, Comparable<Object>> field;
    private final TypeSerializer<T> serializer;
    private final TypeSerializer<Comparable<Object>> fieldSerializer;
    private final boolean greatest;
    private final Pick pick;
    private long arrivals;

    ExtremeFold(OperatorContext<?> context, TypeInformation<T> type, String path, boolean greatest, Pick pick) {
        this.type = type;
        this.path = path;
        this.greatest = greatest;
        this.pick = pick;
        field = type.createFieldAccessor(path);
        serializer = context.serializer(type);
        fieldSerializer = context.serializer(field.fieldType());
        arrivals = context.state().marks().highest("arrivals", 0);
        context.state().marks().keep("arrivals", () -> arrivals);
    }

    @Override
    public Extreme<T> add(@Nullable Extreme<T> extreme, T value) {
        if (field.get(value) == null) {
            throw new NullPointerException(
                    "Cannot compare the field \"" + path + "\": it is null in a record. Filter such records out.");
        }
        long arrival = arrivals++;
        // Keeping copies, not the records, lets those that are not kept stay off the heap.
        if (extreme == null) {
            T kept = serializer.copy(value);
            return new Extreme<>(kept, arrival, kept, arrival);
        }
        if (beats(value, arrival, extreme)) {
            extreme.best = serializer.copy(value);
            extreme.bestArrival = arrival;
        }
        return extreme;
    }

    private boolean beats(T value, long arrival, Extreme<T> extreme) {
        int order = field.get(value).compareTo(field.get(extreme.best));
        if (order == 0) {
            return (arrival < extreme.bestArrival) == (pick == Pick.FIRST_RECORD);
        }
        return (order > 0) == greatest;
    }

    @Override
    public Extreme<T> merge(Extreme<T> extreme, Extreme<T> other) {
        if (other.firstArrival < extreme.firstArrival) {
            extreme.first = other.first;
            extreme.firstArrival = other.firstArrival;
        }
        if (beats(other.best, other.bestArrival, extreme)) {
            extreme.best = other.best;
            extreme.bestArrival = other.bestArrival;
        }
        return extreme;
    }

    @Override
    public Extreme<T> absorb(Extreme<T> extreme, Extreme<T> other) {
        return merge(extreme, other);
    }

    @Override
    public Extreme<T> copy(Extreme<T> extreme) {
        return new Extreme<>(extreme.first, extreme.firstArrival, extreme.best, extreme.bestArrival);
    }

    @Override
    public T result(Extreme<T> extreme) {
        return pick == Pick.FIELD
                ? field.with(serializer.copy(extreme.first), fieldSerializer.copy(field.get(extreme.best)))
                : serializer.copy(extreme.best);
    }

    @Override
    public StateShape shape() {
        String which = pick == Pick.FIELD
                ? ""
                : pick == Pick.FIRST_RECORD ? "first record with the " : "last record with the ";
        return StateShape.of(new ExtremeLayout(), StateShape.of(type))
                .meaning(which + (greatest ? "maximum of " : "minimum of ") + path);
    }
}
