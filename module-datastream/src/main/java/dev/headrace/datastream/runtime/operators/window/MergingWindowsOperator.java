package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.plan.WindowRules;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.windowing.MergingWindowAssigner;
import dev.headrace.datastream.windowing.SessionWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Windows of a {@link MergingWindowAssigner}. A record is late only if its window is still so after merging. */
public class MergingWindowsOperator<K, IN, ACC, W extends Window, V, OUT>
        extends TriggeredOperator<K, IN, ACC, W, V, OUT> implements MergingWindowAssigner.MergeCallback<W> {
    private final Map<W, Collection<W>> partsByResult = new LinkedHashMap<>();
    // By their windows' last milliseconds.
    private final TimeSortedTable<K, Pane<W, ACC>> panes;

    MergingWindowsOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            TypeInformation<K> keyType,
            TypeInformation<IN> type,
            WindowRules<IN, W> rules,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, W, V> evaluator) {
        super(context, keySelector, keyType, type, rules, fold, evaluator);
        panes = context.state().sortedByTime("open panes", keyType, shapeOf(Pane.LAYOUT));
        migrate(keyType);
    }

    @Override
    EntryTable<K, Pane<W, ACC>> panes() {
        return panes;
    }

    @Override
    @Nullable
    Pane<W, ACC> find(W window) {
        long last = window.maxTimestamp();
        for (boolean more = panes.ceiling(last); more && panes.time() == last; more = panes.next()) {
            if (panes.value().window.equals(window)) {
                return panes.value();
            }
        }
        return null;
    }

    @Override
    void insert(Pane<W, ACC> pane) {
        panes.add(pane.window.maxTimestamp(), pane);
    }

    /** A new list with at least the windows that this one may merge with. */
    private List<W> candidatesFor(W window) {
        // Any other assigner may merge windows that are far apart.
        TimeWindow session = rules.assigner() instanceof SessionWindows<?> ? (TimeWindow) window : null;
        List<W> windows = new ArrayList<>();
        for (boolean more = session == null ? panes.first() : panes.ceiling(Times.plus(session.getStart(), -1));
                more;
                more = panes.next()) {
            W open = panes.value().window;
            if (session != null && !session.intersects((TimeWindow) open)) {
                break;
            }
            windows.add(open);
        }
        return windows;
    }

    @Override
    @Nullable
    Pane<W, ACC> paneFor(W window) throws Exception {
        List<W> windows = candidatesFor(window);
        windows.add(window);
        partsByResult.clear();
        ((MergingWindowAssigner<IN, W>) rules.assigner()).mergeWindows(windows, this);
        W actual = window;
        for (Map.Entry<W, Collection<W>> merge : partsByResult.entrySet()) {
            if (merge.getValue().contains(window)) {
                actual = merge.getKey();
            }
            combine(merge.getValue(), merge.getKey());
        }
        return hasExpired(actual) ? null : findOrAdd(actual);
    }

    @Override
    public void merge(Collection<W> parts, W result) {
        partsByResult.put(result, new LinkedHashSet<>(parts));
    }

    private void combine(Collection<W> parts, W result) throws Exception {
        List<Pane<W, ACC>> absorbed = new ArrayList<>();
        for (W part : parts) {
            Pane<W, ACC> pane = find(part);
            if (pane != null && !part.equals(result)) {
                absorbed.add(pane);
                panes.remove();
            }
        }
        if (absorbed.isEmpty()) {
            return;
        }
        if (hasExpired(result)) {
            throw new UnsupportedOperationException("The assigner merged open windows into " + result
                    + ", which the watermark has passed. A merged window must end no earlier than its parts.");
        }
        Pane<W, ACC> target = findOrAdd(result);
        paneContext.merging = absorbed;
        paneContext.enter(target);
        rules.trigger().onMerge(result, paneContext);
        paneContext.leave();
        paneContext.merging = List.of();
        for (Pane<W, ACC> pane : absorbed) {
            retire(pane, target);
        }
        keepUntilExpiry(target);
        panes.set(target);
    }

    private void retire(Pane<W, ACC> pane, Pane<W, ACC> target) throws Exception {
        paneContext.enter(pane);
        rules.trigger().clear(pane.window, paneContext);
        paneContext.leave();
        if (pane.expires) {
            timers.delete(eventTime, rules.expiryOf(pane.window), pane.window);
        }
        if (pane.contents != null) {
            target.contents = target.contents == null ? pane.contents : fold.merge(target.contents, pane.contents);
        }
    }

    @Override
    boolean merges() {
        return true;
    }
}
