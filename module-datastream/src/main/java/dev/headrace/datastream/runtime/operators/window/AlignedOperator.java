package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.memory.jit.OutOfLine;
import org.jspecify.annotations.Nullable;

/**
 * Tumbling and sliding windows with their default trigger. All keys share each window, so there is one table for each
 * stretch of time, no window objects and no timers: time takes the tables in order.
 */
public class AlignedOperator<K, IN, ACC, V, OUT> extends ClockedOperator<K, IN, ACC, V, OUT> {
    private final AlignedLayout<K, IN, ACC, V> layout;

    // The table of the previous record, which is nearly always that of the next.
    private @Nullable KeyTable<K, ACC> recent;
    private long recentFirstTime;
    // Zero while there is no such table, so that a record needs one test.
    private long recentLength;

    AlignedOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            boolean eventTime,
            LateRecords<IN> late,
            AlignedLayout<K, IN, ACC, V> layout) {
        super(context, keySelector, layout.fold, layout.evaluator, eventTime, late);
        this.layout = layout;
    }

    @Override
    public void open() throws Exception {
        layout.resume(restored.highest());
        super.open();
    }

    @Override
    protected void process(IN value, long timestamp) throws Exception {
        long time = timeOf(timestamp);
        KeyTable<K, ACC> table = recent;
        if (Long.compareUnsigned(time - recentFirstTime, recentLength) >= 0 || table == null) {
            time = layout.grid.placeOf(Times.require(time));
            table = findTable(time);
            if (table == null) {
                spread(value, time);
                return;
            }
        }
        K key = KeyGroups.requireKey(keySelector.getKey(value));
        ACC sofar = table.seek(key);
        table.set(fold.add(sofar, value));
    }

    @OutOfLine
    private @Nullable KeyTable<K, ACC> findTable(long time) {
        recent = layout.onlyTableFor(time, passed);
        recentLength = 0;
        if (recent != null) {
            // The missing timestamp must never be in range.
            recentFirstTime = Math.max(layout.stretchStart(time), Long.MIN_VALUE + 1);
            recentLength = layout.stretchLast(time) - recentFirstTime + 1;
            setAlarm();
        }
        return recent;
    }

    @OutOfLine
    private void spread(IN value, long time) throws Exception {
        if (layout.spread(KeyGroups.requireKey(keySelector.getKey(value)), value, time, passed)) {
            setAlarm();
        } else if (layout.isLate(time, passed)) {
            addLate(value, time);
        }
    }

    @Override
    void fireUpTo(long time) throws Exception {
        if (layout.nextDue(passed) <= time) {
            recent = null;
            recentLength = 0;
            layout.fire(passed, time);
        }
    }

    @Override
    long nextDue() {
        return layout.nextDue(passed);
    }
}
