package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.state.AggregatingState;
import org.jspecify.annotations.Nullable;

/** The slot holds the accumulator. Adding null clears it. A template. */
@SuppressWarnings("unchecked")
class HeapAggregatingState<IN, ACC, OUT> implements AggregatingState<IN, OUT>, MergingHandle {
    private final Slots slots;
    private final int slot;
    private final AggregateFunction<IN, ACC, OUT> function;

    HeapAggregatingState(Slots slots, int slot, AggregateFunction<IN, ACC, OUT> function) {
        this.slots = slots;
        this.slot = slot;
        this.function = function;
    }

    @Override
    public @Nullable OUT get() {
        ACC accumulator = (ACC) slots.get(slot);
        return accumulator == null ? null : function.getResult(accumulator);
    }

    @Override
    public void add(IN value) {
        if (value == null) {
            clear();
            return;
        }
        ACC accumulator = (ACC) slots.get(slot);
        slots.set(slot, function.add(value, accumulator == null ? function.createAccumulator() : accumulator));
    }

    @Override
    public void mergeFrom(Object other) {
        ACC accumulator = (ACC) slots.get(slot);
        slots.set(slot, accumulator == null ? other : function.merge(accumulator, (ACC) other));
    }

    @Override
    public void clear() {
        slots.set(slot, null);
    }
}
