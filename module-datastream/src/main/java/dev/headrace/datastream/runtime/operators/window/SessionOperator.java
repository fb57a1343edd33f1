package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.clock.Times;
import dev.headrace.datastream.runtime.operators.LateRecords;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.state.KeyGroups;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.StateShape;
import dev.headrace.datastream.runtime.state.Timeline;
import dev.headrace.datastream.windowing.SessionWindowTimeGapExtractor;
import dev.headrace.datastream.windowing.SessionWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Sessions with their default trigger. Each key has one wake-up, at the end that its first session had when it was set.
 * A record that extends a session leaves it alone; a wake-up that comes too early just moves on.
 */
final class SessionOperator<K, IN, ACC, V, OUT> extends ClockedOperator<K, IN, ACC, V, OUT>
        implements KeyTable.Visitor<K, Boolean> {
    private final SessionWindowTimeGapExtractor<IN> gap;
    private final KeyTable<K, Sessions<ACC>> sessionsByKey;
    private final Timeline<K, Boolean> wakeUps;
    private long firingTime;

    SessionOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            TypeInformation<K> keyType,
            boolean eventTime,
            LateRecords<IN> late,
            SessionWindowTimeGapExtractor<IN> gap,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, TimeWindow, V> evaluator) {
        super(context, keySelector, fold, evaluator, eventTime, late);
        this.gap = gap;
        sessionsByKey = context.state().table("sessions", keyType, StateShape.of(Sessions.class, fold.shape()));
        wakeUps = context.state().timeline("wake-ups", keyType, StateShape.of(Types.BOOLEAN));
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void collect(IN value, long timestamp) {
        try {
            long start = Times.require(timeOf(timestamp));
            long end = Times.plus(start, SessionWindows.requireGap(gap.extract(value)));
            K key = KeyGroups.requireKey(keySelector.getKey(value));
            Sessions<ACC> sessions =
                    key instanceof Long number ? sessionsByKey.seekLong(number) : sessionsByKey.seek(key);
            if (sessions == null || start < sessions.start || start > sessions.end) {
                addOutsideLatest(sessions, start, end, value);
                return;
            }
            sessions.end = Math.max(sessions.end, end);
            ACC accumulator = fold.add(sessions.accumulator, value);
            if (accumulator != sessions.accumulator) {
                sessions.accumulator = accumulator;
            }
            sessionsByKey.set(sessions);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    private void addOutsideLatest(@Nullable Sessions<ACC> found, long start, long end, IN value) throws Exception {
        if (found != null && start > found.end) {
            found.append(start, end, fold.add(null, value));
            sessionsByKey.set(found);
            return;
        }
        // Before the fold sees the record, which it may change. A session that the record joins ends no earlier.
        boolean becomesFirst = found == null || (end - 1 < found.wakeTime && end < found.firstStart());
        if (becomesFirst && end - 1 > passed) {
            wakeAt(end - 1, keySelector.getKey(value));
            setAlarm();
        }
        Sessions<ACC> sessions = found;
        if (sessions == null && end - 1 > passed) {
            sessions = new Sessions<>(start, end, fold.add(null, value));
        } else if (sessions == null || !sessions.addEarly(start, end, value, fold, passed)) {
            addLate(value, start);
            return;
        }
        if (becomesFirst) {
            sessions.wakeTime = end - 1;
        }
        sessionsByKey.set(sessions);
    }

    private void wakeAt(long time, K key) {
        KeyTable<K, Boolean> bucket = wakeUps.at(time);
        bucket.seek(key);
        bucket.set(true);
    }

    @Override
    void fireUpTo(long time) throws Exception {
        while (wakeUps.isDue(time)) {
            firingTime = wakeUps.earliest();
            wakeUps.takeEarliest().forEach(this);
        }
    }

    @Override
    public void visit(K key, Boolean due) throws Exception {
        Sessions<ACC> sessions = sessionsByKey.seek(key);
        if (sessions == null || sessions.wakeTime != firingTime) {
            return;
        }
        if (sessions.firstEnd() - 1 == firingTime) {
            TimeWindow window = new TimeWindow(sessions.firstStart(), sessions.firstEnd());
            ACC accumulator = sessions.firstAccumulator();
            if (accumulator != null) {
                evaluator.fire(key, window, fold.result(accumulator));
            }
            evaluator.clear(key, window);
            if (!sessions.removeFirst()) {
                sessionsByKey.set(null);
                return;
            }
        }
        sessions.wakeTime = sessions.firstEnd() - 1;
        sessionsByKey.set(sessions);
        wakeAt(sessions.wakeTime, key);
    }

    @Override
    long nextDue() {
        return wakeUps.earliest();
    }
}
