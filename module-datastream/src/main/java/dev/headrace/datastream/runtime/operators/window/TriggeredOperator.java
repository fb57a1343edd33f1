package dev.headrace.datastream.runtime.operators.window;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Timers;
import dev.headrace.datastream.spi.plan.WindowRules;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.datastream.windowing.Trigger;
import dev.headrace.datastream.windowing.TriggerResult;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Windows of any assigner under any trigger: a pane and timers for each key and window. Subclasses say which pane takes a record. */
abstract class TriggeredOperator<K, IN, ACC, W extends Window, V, OUT> extends WindowOperator<K, IN, ACC, W, V, OUT>
        implements Timers.Target {
    final WindowRules<IN, W> rules;
    final Timers timers;
    final StoredType<W> windowType;
    final PaneContext<W> paneContext;
    private final TypeSerializer<IN> serializer;
    final KeyedStates<K> keys;

    private boolean inputEnded;

    TriggeredOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            TypeInformation<K> keyType,
            TypeInformation<IN> type,
            WindowRules<IN, W> rules,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, W, V> evaluator) {
        super(context, keySelector, fold, evaluator, rules.assigner().isEventTime());
        this.rules = rules;
        timers = context.timers(keyType);
        serializer = context.serializer(type);
        keys = context.state().keyedStates(keyType);
        paneContext = new PaneContext<>(context, rules, timers);
        windowType = StoredType.of(rules.assigner().getWindowSerializer(context.config()));
        timers.start(this, windowType);
    }

    /** The shape of what holds a window, an accumulator and a window's state. */
    final StateShape shapeOf(StateLayout<?> layout) {
        return StateShape.of(
                        layout,
                        new StateShape.Value(windowType),
                        fold.shape(),
                        context.state().windowStates().shape())
                .meaning(Meanings.of(rules));
    }

    /** To be called as soon as there is a table of {@link #panes}. */
    final void migrate(TypeInformation<K> keyType) {
        context.state().<K, List<Pane<W, ACC>>>migrate("panes", keyType, shapeOf(Pane.FORMER_LAYOUT), (key, former) -> {
            panes().seek(key);
            former.forEach(this::insert);
        });
    }

    /** The methods below are about the key that it has sought, and leave its cursor on the pane that they give or add. */
    abstract EntryTable<K, Pane<W, ACC>> panes();

    abstract @Nullable Pane<W, ACC> find(W window);

    abstract void insert(Pane<W, ACC> pane);

    final Pane<W, ACC> findOrAdd(W window) {
        Pane<W, ACC> pane = find(window);
        if (pane == null) {
            pane = new Pane<>(window);
            insert(pane);
        }
        return pane;
    }

    /** The pane for a record that was assigned this window, or null if it is too late for it. */
    abstract @Nullable Pane<W, ACC> paneFor(W window) throws Exception;

    /** Whether a window matters even while it holds nothing, since others may merge with it. */
    abstract boolean merges();

    final boolean hasExpired(W window) {
        return eventTime && rules.expiryOf(window) <= timers.currentWatermark();
    }

    @Override
    protected final void process(IN value, long timestamp) throws Exception {
        keys.setKey(KeyGroups.requireKey(keySelector.getKey(value)));
        Collection<W> windows = rules.assigner().assignWindows(value, timestamp, paneContext);
        keys.seekIn(panes());
        boolean taken = false;
        int remaining = windows.size();
        for (W window : windows) {
            Pane<W, ACC> pane = paneFor(window);
            remaining--;
            if (pane != null) {
                taken = true;
                add(pane, remaining == 0 || fold.sharesValues() ? value : serializer.copy(value), timestamp);
            }
        }

        if (!taken && (!windows.isEmpty() || isLate(timestamp))) {
            rules.late().add(context, value, timestamp, timers.currentWatermark());
        }
    }

    private boolean isLate(long timestamp) {
        return eventTime
                && timestamp != TimestampAssigner.NO_TIMESTAMP
                && Times.plus(timestamp, rules.lateness()) <= timers.currentWatermark();
    }

    @SuppressWarnings("ReferenceEquality")
    private void add(Pane<W, ACC> pane, IN value, long timestamp) throws Exception {
        keepUntilExpiry(pane);
        ACC contents = fold.add(pane.contents, value, timestamp);
        if (contents != pane.contents) {
            pane.contents = contents;
        }
        paneContext.enter(pane);
        obey(rules.trigger().onElement(value, timestamp, pane.window, paneContext), pane);
        leave(pane);
    }

    final void keepUntilExpiry(Pane<W, ACC> pane) {
        if (!pane.expires && rules.expiryOf(pane.window) != Long.MAX_VALUE) {
            pane.expires = true;
            timers.register(eventTime, rules.expiryOf(pane.window), pane.window);
        }
    }

    private void obey(TriggerResult result, Pane<W, ACC> pane) throws Exception {
        if (result.isFire() && pane.contents != null) {
            evaluator.fire(keys.key(), pane.window, fold.result(pane.contents));
            if (fold.isEmptied(requireNonNull(pane.contents))) {
                pane.contents = null;
            }
        }
        if (result.isPurge()) {
            pane.contents = null;
        }
    }

    private void leave(Pane<W, ACC> pane) {
        paneContext.leave();
        if (pane.contents == null && pane.state == null && !pane.expires && !merges()) {
            panes().remove();
        } else {
            panes().set(pane);
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public final void onTimer(boolean byWatermark, long time, Object scope) throws Exception {
        W window = (W) scope;
        boolean expiry = byWatermark == eventTime && time == rules.expiryOf(window);
        if (inputEnded && !(expiry && time != Long.MAX_VALUE)) {
            return;
        }
        keys.seekIn(panes());
        Pane<W, ACC> pane = merges() ? find(window) : findOrAdd(window);
        if (pane == null) {
            return;
        }
        Trigger<IN, W> trigger = rules.trigger();
        paneContext.enter(pane);
        obey(
                byWatermark
                        ? trigger.onEventTime(time, window, paneContext)
                        : trigger.onProcessingTime(time, window, paneContext),
                pane);
        if (expiry) {
            trigger.clear(window, paneContext);
            evaluator.clear(keys.key(), window);
            paneContext.leave();
            panes().remove();
        } else {
            leave(pane);
        }
    }

    @Override
    final void onWatermark(long time) throws Exception {
        timers.advanceWatermark(time);
    }

    /** The watermark has fired all timers. */
    @Override
    final void onEndOfKey() {}

    /** Of the timers that are left, only the ends of windows count. */
    @Override
    final void onEndOfInput() throws Exception {
        inputEnded = true;
        timers.fire(false, Long.MAX_VALUE);
    }
}
