package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.plan.WindowRules;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/** Windows that stay as they were assigned. */
public class SeparateWindowsOperator<K, IN, ACC, W extends Window, V, OUT>
        extends TriggeredOperator<K, IN, ACC, W, V, OUT> {
    private static final int RECENT = 64;

    // Equal windows of different keys become one object, which then stays in the processor's cache.
    private final @Nullable Window[] recent = new Window[RECENT];
    private final Multimap<K, W, Pane<W, ACC>> panes;

    SeparateWindowsOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            TypeInformation<K> keyType,
            TypeInformation<IN> type,
            WindowRules<IN, W> rules,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, W, V> evaluator) {
        super(context, keySelector, keyType, type, rules, fold, evaluator);
        panes = context.state().multimap("open panes", keyType, windowType, shapeOf(Pane.LAYOUT));
        migrate(keyType);
    }

    @Override
    EntryTable<K, Pane<W, ACC>> panes() {
        return panes;
    }

    @Override
    @Nullable
    Pane<W, ACC> find(W window) {
        return panes.find(window) ? panes.value() : null;
    }

    @Override
    void insert(Pane<W, ACC> pane) {
        panes.put(pane.window, pane);
    }

    @Override
    @Nullable
    Pane<W, ACC> paneFor(W window) {
        return hasExpired(window) ? null : findOrAdd(shared(window));
    }

    @SuppressWarnings("unchecked")
    private W shared(W window) {
        int slot = (window.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(RECENT - 1);
        Window known = recent[slot];
        if (known != null && known.equals(window)) {
            return (W) known;
        }
        recent[slot] = window;
        return window;
    }

    @Override
    boolean merges() {
        return false;
    }
}
