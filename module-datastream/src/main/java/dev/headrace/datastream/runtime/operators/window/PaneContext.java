package dev.headrace.datastream.runtime.operators.window;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.runtime.clock.WindowClock;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Timers;
import dev.headrace.datastream.spi.plan.WindowRules;
import dev.headrace.datastream.spi.state.WindowStates;
import dev.headrace.datastream.state.MergingState;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.windowing.Trigger;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an assigner and a trigger can reach, for one pane at a time. */
final class PaneContext<W extends Window> extends WindowAssigner.WindowAssignerContext
        implements Trigger.OnMergeContext, WindowClock {
    private final OperatorContext<?> context;
    private final WindowRules<?, W> rules;
    private final Timers timers;
    private final WindowStates states;
    private @Nullable Pane<W, ?> pane;
    /** The panes that are being merged into the current one. */
    List<? extends Pane<W, ?>> merging = List.of();

    PaneContext(OperatorContext<?> context, WindowRules<?, W> rules, Timers timers) {
        this.context = context;
        this.rules = rules;
        this.timers = timers;
        states = context.state().windowStates();
    }

    void enter(Pane<W, ?> entered) {
        pane = entered;
        states.enter(entered.state);
    }

    /** Gives the pane its state back, as it is now. */
    void leave() {
        requireNonNull(pane).state = states.row();
        pane = null;
        states.enter(null);
    }

    private W window() {
        return requireNonNull(pane).window;
    }

    @Override
    public boolean endsInEventTime() {
        return rules.assigner().isEventTime();
    }

    @Override
    public long getCurrentProcessingTime() {
        return timers.currentProcessingTime();
    }

    @Override
    public MetricGroup getMetricGroup() {
        return context.metrics();
    }

    @Override
    public long getCurrentWatermark() {
        return timers.currentWatermark();
    }

    @Override
    public void registerProcessingTimeTimer(long time) {
        register(false, time);
    }

    @Override
    public void registerEventTimeTimer(long time) {
        register(true, time);
    }

    @Override
    public void deleteProcessingTimeTimer(long time) {
        delete(false, time);
    }

    @Override
    public void deleteEventTimeTimer(long time) {
        delete(true, time);
    }

    private void register(boolean eventTime, long time) {
        if (!isExpiryTimer(eventTime, time)) {
            timers.register(eventTime, time, window());
        }
    }

    private void delete(boolean eventTime, long time) {
        if (!isExpiryTimer(eventTime, time)) {
            timers.delete(eventTime, time, window());
        }
    }

    /** That timer is the operator's too: it is there already, and without it the pane would stay for ever. */
    private boolean isExpiryTimer(boolean eventTime, long time) {
        return requireNonNull(pane).expires
                && time == rules.expiryOf(window())
                && eventTime == rules.assigner().isEventTime();
    }

    @Override
    public <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) {
        return states.getPartitionedState(descriptor);
    }

    @Override
    public <S extends MergingState<?, ?>> void mergePartitionedState(StateDescriptor<S, ?> descriptor) {
        try {
            for (Pane<W, ?> old : merging) {
                old.state = states.merge(descriptor, old.state);
            }
        } catch (Exception e) {
            throw new IllegalStateException("Cannot merge " + descriptor + ": " + e, e);
        }
    }
}
