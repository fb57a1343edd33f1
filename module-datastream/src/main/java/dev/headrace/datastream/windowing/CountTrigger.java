package dev.headrace.datastream.windowing;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.state.ReducingState;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.types.Types;

/** Fires at every n-th record of a window, and never because the window ends. */
public final class CountTrigger<W extends Window> extends QuietTrigger<Object, W> {
    private static final long serialVersionUID = 1L;
    private static final ReducingStateDescriptor<Long> SEEN =
            new ReducingStateDescriptor<>("count", Long::sum, Types.LONG);

    private final long count;

    private CountTrigger(long count) {
        this.count = count;
    }

    public static <W extends Window> CountTrigger<W> of(long count) {
        if (count <= 0) {
            throw new IllegalArgumentException("A window's count must be at least 1, not " + count + ".");
        }
        return new CountTrigger<>(count);
    }

    public long getCount() {
        return count;
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, W window, TriggerContext context) throws Exception {
        ReducingState<Long> seen = context.getPartitionedState(SEEN);
        seen.add(1L);
        if (requireNonNull(seen.get()) < count) {
            return TriggerResult.CONTINUE;
        }
        seen.clear();
        return TriggerResult.FIRE;
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(W window, OnMergeContext context) {
        context.mergePartitionedState(SEEN);
    }

    @Override
    public void clear(W window, TriggerContext context) {
        context.getPartitionedState(SEEN).clear();
    }
}
