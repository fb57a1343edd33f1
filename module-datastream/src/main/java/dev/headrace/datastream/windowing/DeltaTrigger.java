package dev.headrace.datastream.windowing;

import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/** Fires when a record is further than a threshold from the one that fired last, or from the window's first. */
public final class DeltaTrigger<T, W extends Window> extends QuietTrigger<T, W> {
    private static final long serialVersionUID = 1L;

    private final double threshold;
    private final DeltaFunction<T> distance;
    private final TypeSerializer<T> serializer;
    private final ValueStateDescriptor<T> reference;

    private DeltaTrigger(double threshold, DeltaFunction<T> distance, TypeSerializer<T> serializer) {
        this.threshold = threshold;
        this.distance = distance;
        this.serializer = serializer;
        reference = new ValueStateDescriptor<>("last-element", serializer);
    }

    public static <T, W extends Window> DeltaTrigger<T, W> of(
            double threshold, DeltaFunction<T> distance, TypeSerializer<T> serializer) {
        return new DeltaTrigger<>(threshold, distance, serializer);
    }

    @Override
    public TriggerResult onElement(T element, long timestamp, W window, TriggerContext context) throws IOException {
        ValueState<T> state = context.getPartitionedState(reference);
        T last = state.value();
        boolean far = last != null && distance.getDelta(last, element) > threshold;
        if (far || last == null) {
            // The window has the record too, and a reduce may change it.
            state.update(serializer.copy(element));
        }
        return far ? TriggerResult.FIRE : TriggerResult.CONTINUE;
    }

    @Override
    public void clear(W window, TriggerContext context) {
        context.getPartitionedState(reference).clear();
    }
}
